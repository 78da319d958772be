import { z } from 'zod';
import type { JobInfo, Jobs } from '../jobs';
import { operationsUsing } from '../registry/operation';

const defineOperation = operationsUsing<{ jobs: Jobs }>();

const input = { job_id: z.string().min(1).describe('As index_directory returned it.') };

const checkJobStatus = defineOperation({
  name: 'check_job_status',
  description: 'Use after index_directory to see how far the job is, stage by stage.',
  effect: 'reads',
  input,
  run: ({ job_id }, { jobs }) => jobs.get(job_id),
  toText: formatJob,
});

const cancelJob = defineOperation({
  name: 'cancel_job',
  description: 'Use to stop a queued or running job. What it has already indexed is kept.',
  effect: 'writes',
  input,
  run: ({ job_id }, { jobs }) => jobs.cancel(job_id),
  toText: formatJob,
});

export const jobOperations = [checkJobStatus, cancelJob];

function formatJob(job: JobInfo): string {
  const stages = job.stages.map(
    ({ name, status, done, total }) => `  ${name}: ${status}, ${done}/${total}`,
  );
  const failure = job.error ? [`${job.error.message} ${job.error.fix}`] : [];
  return [`${job.job_id} (${job.kind}): ${job.status}`, ...stages, ...failure].join('\n');
}
