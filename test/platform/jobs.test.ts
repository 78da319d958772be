import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CairnError } from '../../main/platform/errors';
import { EventBus } from '../../main/platform/events';
import { Jobs } from '../../main/platform/jobs';
import { fakeClock } from '../support/fake-clock';
import { recordingLog } from '../support/log';

function setUp() {
  const clock = fakeClock();
  const log = recordingLog();
  const events = new EventBus(clock, log);
  const updates = [];
  events.on('job_updated', (update) => updates.push(update));
  const jobs = new Jobs(clock, events, log);
  const start = (work, lane = 'one') =>
    jobs.start({ kind: 'index', stages: ['scan', 'parse', 'link'], lane }, work);
  return { jobs, start, updates, clock };
}

async function untilCancelled({ signal, progress }) {
  progress('parse', 1, 4);
  await once(signal, 'abort');
  signal.throwIfAborted();
}

const stagesOf = ({ stages }) => stages.map(({ status, done }) => `${status} ${done}`);
const running = (job) => expect.poll(() => job.info.status).toBe('running');

test('announces a job as it is queued, runs and ends', async () => {
  const { start, updates } = setUp();
  const info = await start(async ({ progress }) => progress('scan', 1, 3)).ended;
  expect(updates.map(({ status }) => status)).toEqual(['queued', 'running', 'running', 'done']);
  expect(stagesOf(info)).toEqual(['done 3', 'done 0', 'done 0']);
  expect(info.finished_at).toBe('2030-01-01T00:00:00.000Z');
});

test('announces progress ten times a second, and each new stage at once', async () => {
  const { start, updates, clock } = setUp();
  await start(async ({ progress }) => {
    for (let done = 0; done < 30; done++) {
      progress('scan', done, 30);
      clock.advance(10);
    }
    progress('parse', 0, 1);
    progress('link', 0, 1);
  }).ended;
  const current = updates.flatMap(({ stages }) => stages.filter((s) => s.status === 'running'));
  expect(current.map(({ name, done }) => `${name} ${done}`)).toEqual([
    'scan 0',
    'scan 10',
    'scan 20',
    'parse 0',
    'link 0',
  ]);
});

test('a failure is kept with its fix, and frees the lane', async () => {
  const { start } = setUp();
  const failing = start(() => Promise.reject(new CairnError('unreadable', 'No.', 'Try that.')));
  expect((await start(async () => {}).ended).status).toBe('done');
  expect(failing.info).toMatchObject({ status: 'failed', error: { fix: 'Try that.' } });
});

test('jobs in one lane take turns, and other lanes do not wait', async () => {
  const { start, jobs } = setUp();
  const [first, second] = [start(untilCancelled), start(untilCancelled)];
  await start(async () => {}, 'other').ended;
  expect([first.info.status, second.info.status]).toEqual(['running', 'queued']);
  await jobs.cancel(first.info.job_id);
  await running(second);
});

test('cancelling a running job shows how far it got', async () => {
  const { start, jobs } = setUp();
  const job = start(untilCancelled);
  await running(job);
  const info = await jobs.cancel(job.info.job_id);
  expect(info.status).toBe('cancelled');
  expect(stagesOf(info)).toEqual(['done 0', 'cancelled 1', 'cancelled 0']);
});

test('cancelling a queued job neither waits for its lane nor lets the next one jump', async () => {
  const { start, jobs } = setUp();
  const [first, second, third] = [1, 2, 3].map(() => start(untilCancelled));
  expect((await jobs.cancel(second.info.job_id)).status).toBe('cancelled');
  await running(first);
  expect(third.info.status).toBe('queued');
});

test('cancelling a job that has ended changes nothing', async () => {
  const { start, jobs } = setUp();
  const { job_id } = await start(async () => {}).ended;
  expect((await jobs.cancel(job_id)).status).toBe('done');
});

test('closing cancels every job, and any that comes later', async () => {
  const { start, jobs } = setUp();
  await running(start(untilCancelled));
  start(untilCancelled);
  await jobs.close();
  await start(async () => {}).ended;
  expect(jobs.list().map(({ status }) => status)).toEqual(Array(3).fill('cancelled'));
});

test('forgets the oldest jobs that have ended, but none that runs', async () => {
  const { start, jobs } = setUp();
  const long = start(untilCancelled, 'other');
  const oldest = await start(async () => {}).ended;
  for (let count = 0; count < 150; count++) await start(async () => {}).ended;
  expect(jobs.get(long.info.job_id).status).toBe('running');
  expect(() => jobs.get(oldest.job_id)).toThrow(`There is no job ${oldest.job_id}.`);
});
