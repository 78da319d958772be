import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CodeIndex } from '../../../main/code/repositories/code-index';
import { deferred } from '../../../main/platform/deferred';
import { indexedProject, testEngine } from '../../support/engine';
import { eventsOf, graphOf, manyFiles, reportOf, symbolsIn } from '../../support/indexed';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

afterEach(() => vi.restoreAllMocks());

/** Enough to make a run that queries do not wait for. */
const MANY = 300;

async function restarted(engine, meanwhile = () => {}) {
  await engine.close();
  meanwhile();
  return testEngine({ home: engine.home });
}

async function freshGraphOf(root: string) {
  const engine = await testEngine();
  await engine.call('index_directory', { path: root, wait: true, watch: false });
  return graphOf(engine);
}

const untilFresh = (engine) =>
  expect.poll(async () => (await reportOf(engine)).freshness).toBe('fresh');

/** Keeps a scan from seeing half of a change, and so making several small updates of it. */
async function allAtOnce(engine, change: () => void) {
  await engine.call('pause_watching');
  // A refresh takes its turn behind any scan that is still under way.
  await engine.call('get_source_window', { file_path: 'a.py', start_line: 1, end_line: 1 });
  change();
  await engine.call('resume_watching');
}

/** Runs `action` as soon as a job begins this stage. */
function atStage(engine, name: string, action: (job) => unknown) {
  return new Promise((resolve) => {
    const stop = engine.platform.events.on('job_updated', (job) => {
      if (job.stages.find((stage) => stage.name === name).status !== 'running') return;
      stop();
      resolve(action(job));
    });
  });
}

describe('an index job', () => {
  test('returns at once, reports each stage, and ends with a full report', async () => {
    const root = scratchProject({ ...manyFiles(3), 'a.ts': 'export function a() {}\n' });
    commitAll(root);
    const engine = await testEngine();
    const { job_id } = await engine.call('index_directory', { path: root });
    expect((await engine.call('get_status')).state).toBe('indexing');

    const job = () => engine.call('check_job_status', { job_id });
    await expect.poll(async () => (await job()).status).toBe('done');
    expect((await job()).stages).toMatchObject([
      ...['scan', 'parse', 'resolve'].map((name) => ({ name, status: 'done', done: 4, total: 4 })),
      { name: 'history', status: 'done' },
      { name: 'embed', status: 'done' },
    ]);
    expect(await reportOf(engine)).toMatchObject({
      root,
      branch: 'main',
      indexed_commit: git(root, 'rev-parse', 'HEAD'),
      languages: { python: 3, typescript: 1 },
      symbols: 8,
      freshness: 'fresh',
    });
    expect(await engine.text('list_indexed_repositories')).toContain('python 3, typescript 1');
    expect(await engine.text('get_status')).toMatch(/idle[^]*project: .*fresh, 4 files/);
  });

  test('is shared by all who ask at once', async () => {
    const path = scratchProject(manyFiles(5));
    commitAll(path);
    const engine = await testEngine();
    const asking = Array.from({ length: 20 }, () =>
      engine.call('index_directory', { path, wait: true }),
    );
    expect(new Set((await Promise.all(asking)).map(({ job_id }) => job_id)).size).toBe(1);
  });

  test('stays linear when every file defines and calls one name', async () => {
    const script = 'function init() {}\ninit();\nexport {};\n';
    const scripts = Array.from({ length: 2000 }, (_, index) => [`s${index}.js`, script]);
    const vendored = 'init();'.repeat(750_000);
    const engine = await indexedProject({ ...Object.fromEntries(scripts), 'all.js': vendored });
    expect(await reportOf(engine)).toMatchObject({
      files: 2000,
      edges: 2000,
      skipped: [{ file_path: 'all.js', reason: 'minified' }],
    });
  });

  test('runs the later stages that were asked for, once the graph can answer', async () => {
    const { platform } = await testEngine();
    const index = new CodeIndex(platform);
    onTestFinished(() => index.close());
    const seen = [];
    const stageMayEnd = deferred();
    index.onApplied(({ kind, files }) => seen.push(`${kind} ${files[0].file_path}`));
    for (const option of ['history', 'embed']) {
      const run = async ({ complete }) => {
        seen.push(`${option} ${complete}`);
        await stageMayEnd.promise;
      };
      index.addStage({ name: option, option, run });
    }

    const path = scratchProject({ 'a.py': '' });
    const request = { path, wait: true, watch: false, history: false };
    const { job_id } = await index.add(request, { transport: 'internal' });
    await expect.poll(() => seen).toEqual(['index a.py', 'embed true']);
    expect(platform.jobs.get(job_id).status).toBe('running');
    stageMayEnd.resolve();
    await expect.poll(() => platform.jobs.get(job_id).status).toBe('done');
  });

  test('redoes nothing, every file, or the whole graph, as it is asked', async () => {
    const engine = await indexedProject(manyFiles(3));
    const before = await graphOf(engine);
    const workOf = async (options) => {
      await engine.call('index_directory', { path: engine.root, wait: true, ...options });
      expect(await graphOf(engine)).toEqual(before);
      const [run] = (await engine.call('list_recent_activity')).results;
      return [run.files_total, run.files_parsed];
    };
    expect(await workOf({})).toEqual([0, 0]);
    expect(await workOf({ incremental: false })).toEqual([3, 0]);
    expect(await workOf({ clear_existing: true })).toEqual([3, 3]);
  });

  test('skips a file that takes too long to parse, and tries it again when asked', async () => {
    const path = scratchProject({ 'slow.py': 'x = [1, 2, 3]\n'.repeat(100_000) });
    const engine = await testEngine();
    const indexWithin = async (parse_timeout_ms: number) => {
      await engine.call('update_settings', { settings: { parse_timeout_ms } });
      await engine.call('index_directory', { path, wait: true });
      return (await reportOf(engine)).skipped;
    };
    expect(await indexWithin(1)).toMatchObject([{ file_path: 'slow.py', reason: 'parse_timeout' }]);
    writeFiles(path, { 'next.py': 'def after(): pass\n' });
    expect(await indexWithin(50_000)).toEqual([]);
    expect(await symbolsIn(engine)).toContain('next.py:after');
  });
});

describe('a large run', () => {
  test('lets queries answer meanwhile, marked as partial', async () => {
    const engine = await indexedProject({ 'a.py': 'def a(): pass\n' });
    const during = atStage(engine, 'parse', () => engine.call('find_symbol', { name: 'a' }));
    await allAtOnce(engine, () => writeFiles(engine.root, manyFiles(MANY)));

    expect(await during).toMatchObject({ partial: true, total: 1 });
    await untilFresh(engine);
    expect(await graphOf(engine)).toEqual(await freshGraphOf(engine.root));
  });

  test('misses no save that comes while it runs', async () => {
    const root = scratchProject(manyFiles(MANY));
    const engine = await testEngine();
    const edited = atStage(engine, 'resolve', () => {
      writeFiles(root, { 'm1.py': 'def other(): pass\n' });
      rmSync(join(root, 'm7.py'));
      return engine.call('get_source_window', { file_path: 'm1.py', start_line: 1, end_line: 1 });
    });
    await engine.call('index_directory', { path: root, wait: true });

    expect((await edited).source).toContain('other');
    expect(await graphOf(engine)).toEqual(await freshGraphOf(root));
  });

  test('parses nothing on the switch back to a branch', async () => {
    const root = scratchProject({ ...manyFiles(MANY), 'a.py': 'x = 1\n' });
    commitAll(root);
    git(root, 'switch', '--quiet', '--create', 'side');
    writeFiles(root, manyFiles(MANY, 'other'));
    commitAll(root);
    const engine = await testEngine();
    await engine.call('index_directory', { path: root, wait: true });
    const saves = eventsOf(engine, 'labels_updated');

    for (const branch of ['main', 'side']) {
      await allAtOnce(engine, () => git(root, 'switch', '--quiet', branch));
      await expect.poll(() => reportOf(engine)).toMatchObject({ branch, freshness: 'fresh' });
    }
    const [back] = (await engine.call('list_recent_activity')).results;
    expect(back).toMatchObject({ files_total: MANY, files_parsed: 0 });
    expect(saves).toHaveLength(2);
  });

  test('that is cancelled says partial, and carries on after a restart', async () => {
    const root = scratchProject(manyFiles(MANY));
    const engine = await testEngine();
    const cancelled = atStage(engine, 'parse', ({ job_id }) =>
      engine.call('cancel_job', { job_id }),
    );
    const waiting = engine.call('index_directory', { path: root, wait: true });

    await expect(waiting).rejects.toMatchObject({ code: 'cancelled' });
    expect(await cancelled).toMatchObject({ status: 'cancelled' });
    expect(await reportOf(engine)).toMatchObject({ freshness: 'partial', indexed_commit: null });
    const next = await restarted(engine);
    await untilFresh(next);
    expect(await graphOf(next)).toEqual(await freshGraphOf(root));
  });

  test("survives the death of the indexer's thread", async () => {
    const post = vi.spyOn(Worker.prototype, 'postMessage');
    const root = scratchProject(manyFiles(MANY));
    const engine = await testEngine();
    void atStage(engine, 'parse', () => post.mock.contexts.at(-1).terminate());

    await expect(engine.call('index_directory', { path: root, wait: true })).rejects.toThrow(
      'The indexer failed',
    );
    await untilFresh(engine);
    expect(await graphOf(engine)).toEqual(await freshGraphOf(root));
  });
});

describe('a restart', () => {
  test('takes in what changed while Cairn was off, and keeps watching', async () => {
    const first = await indexedProject({ 'north/deep/m.py': 'def hum(): pass\n' });
    const at = (path: string) => join(first.root, path);
    const second = await restarted(first, () => renameSync(at('north'), at('south')));
    expect(await symbolsIn(second)).toEqual(['south/deep/m.py:hum']);

    const third = await restarted(second, () => rmSync(at('south'), { recursive: true }));
    expect(await symbolsIn(third)).toEqual([]);
    const saves = eventsOf(third, 'labels_updated');
    writeFiles(first.root, { 'a.py': '' });
    await expect.poll(() => saves).toHaveLength(1);
  });

  test('does no work on an unchanged repository, and leaves an unwatched one so', async () => {
    const first = await indexedProject(manyFiles(3));
    const second = await restarted(first);
    expect(await symbolsIn(second)).toHaveLength(3);
    expect((await second.call('list_recent_activity')).total).toBe(0);

    await second.call('unwatch_directory', { path: first.root });
    expect((await (await restarted(second)).call('list_watched_paths')).total).toBe(0);
  });

  test('rebuilds an index that was deleted', async () => {
    const first = await indexedProject(manyFiles(3));
    const before = await graphOf(first);
    const second = await restarted(first, () => rmSync(first.home.indexDatabase));
    expect(await graphOf(second)).toEqual(before);
  });
});
