import { existsSync } from 'node:fs';
import { z } from 'zod';
import { transcriptPlaces } from '../../../agents';
import {
  eraseSession,
  learnFromImport,
  type ErasedCounts,
  type LearningServices,
} from '../../../notes';
import { CairnError, type ErrorBody } from '../../../platform/errors';
import type { JobStatus } from '../../../platform/jobs';
import { absolutePath } from '../../../platform/paths';
import { operationsUsing } from '../../../platform/registry/operation';
import { counted, withMore } from '../../../platform/wording';
import {
  IMPORT_STAGE,
  importTranscripts,
  type Imported,
  type SessionServices,
} from '../../../sessions';

const defineOperation = operationsUsing<LearningServices & SessionServices>();

/** The counts are there once the job is done. */
type ImportResult = { job_id: string; status: JobStatus } & Partial<Imported & { notes: number }>;

const PROBLEMS_SHOWN = 10;
const RESULTS_KEPT = 10;

/** Of the latest imports, by job. */
const results = new Map<string, Promise<ImportResult & { error?: ErrorBody }>>();

async function resultOf(jobId: string): Promise<ImportResult> {
  const known = await results.get(jobId);
  if (!known) throw new CairnError('not_found', `There is no import ${jobId}.`, 'Import again.');
  const { error, ...result } = known;
  if (error) throw CairnError.fromBody(error);
  return result;
}

export const importSessions = defineOperation({
  name: 'import_sessions',
  description:
    "Use when the user asks to: reads the agents' earlier transcripts of indexed repositories into the sessions. Nothing is added twice.",
  effect: 'writes',
  input: {
    agent: z.string().min(1).optional().describe('Only this kind of agent, such as claude.'),
    path: z
      .string()
      .min(1)
      .optional()
      .describe('A transcript or a folder, in place of the usual ones.'),
    wait: z.boolean().default(true).describe('With false, check_job_status shows the progress.'),
    job_id: z.string().min(1).optional().describe('Gives the result of an import that was begun.'),
  },
  async run({ agent, path, wait, repo_id, job_id }, services, caller): Promise<ImportResult> {
    const { jobs, checkouts, settings, sessionRecorder } = services;
    if (job_id !== undefined) return resultOf(job_id);
    if (!settings.current.record_sessions) {
      const fix = {
        agent: 'Turn on the setting record_sessions, then import again.',
        window: 'Turn it on in Settings, then import again.',
      };
      throw new CairnError('forbidden', 'Recording sessions is turned off.', fix);
    }
    const given = path && absolutePath(path, caller);
    if (given && !existsSync(given)) {
      const fix = "Check the path, or leave it out to read the agents' own folders.";
      throw new CairnError('not_found', `${given} does not exist.`, fix, { field: 'path' });
    }
    const usual = transcriptPlaces(agent);
    const places = given
      ? [{ agent: agent?.toLowerCase(), path: given, names: /\.(jsonl?|db)$/, depth: 6 }]
      : usual;
    const repoId = repo_id && checkouts.refOf(repo_id, caller).repoId;
    let counts: Omit<ImportResult, 'job_id' | 'status'> = {};
    const plan = { kind: 'import', repoId, stages: [IMPORT_STAGE, 'notes'], lane: 'import' };
    const { info, ended } = jobs.start(plan, async (control) => {
      const { report, added } = await importTranscripts(services, { places, repoId }, control);
      control.progress('notes', 0, 0);
      const notes = await learnFromImport(services, added, (work) => {
        control.signal.throwIfAborted();
        return sessionRecorder.alone(work);
      });
      counts = { ...report, notes };
    });
    const result = ended.then(({ job_id, status, error }) => ({
      job_id,
      status,
      error,
      ...counts,
    }));
    results.set(info.job_id, result);
    for (const id of [...results.keys()].slice(0, -RESULTS_KEPT)) results.delete(id);
    return wait ? resultOf(info.job_id) : { job_id: info.job_id, status: info.status };
  },
  toText({ job_id, status, transcripts = 0, skipped, problems = [], ...counts }) {
    if (!skipped) return `The import is ${status}: ${job_id}.`;
    const { imported = 0, updated = 0, turns = 0, notes = 0 } = counts;
    const left: [number, string][] = [
      [skipped.known, 'known already, or forgotten'],
      [skipped.not_indexed, 'in no indexed repository; index it and import again'],
      [skipped.not_recorded, 'in a repository that is not recorded'],
    ];
    const named = problems.slice(0, PROBLEMS_SHOWN).map((each) => `${each.path}: ${each.message}`);
    return [
      `Read ${counted(transcripts, 'transcript')}: ${counted(imported, 'new session')}, ${updated} completed, ${counted(turns, 'turn')}, ${counted(notes, 'note')}.`,
      ...left.flatMap(([count, why]) =>
        count ? `Left ${counted(count, 'session')}: ${why}.` : [],
      ),
      ...withMore(named, problems.length),
    ].join('\n');
  },
});

export const forgetSession = defineOperation({
  name: 'forget_session',
  description:
    'Use when the user asks to: erases a session for good, by default your own, with the notes and reasons learned from it, also in backups. Its code stays.',
  effect: 'destroys',
  input: { session_id: z.string().min(1) },
  run: ({ session_id }, services): Promise<ErasedCounts & { session_id: string }> =>
    services.sessionRecorder.alone(async () => ({
      session_id,
      ...(await eraseSession(services, session_id)),
    })),
  toText: ({ session_id, turns, notes, reasons, not_erased_in }) =>
    [
      `Erased the session ${session_id}: ${counted(turns, 'turn')}, ${counted(notes, 'note')} and ${counted(reasons, 'reason')}. The agent's own transcript is untouched.`,
      ...not_erased_in.map((path) => `It could not be erased in ${path}. Delete that backup.`),
    ].join('\n'),
});
