import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ParserPool } from '../../../main/code/parsing/parser-pool';
import { bundleForTest } from '../../support/bundle';
import { fakeClock } from '../../support/fake-clock';
import { recordingLog } from '../../support/log';
import { isRunning } from '../../support/processes';
import { scratchFolder } from '../../support/scratch';

const TIMEOUT_MS = 500;
const LARGE = 'x'.repeat(200_000);

const script = (name) => bundleForTest(join(import.meta.dirname, `${name}.ts`));

function unrulyPool(options = {}) {
  const clock = fakeClock();
  const log = recordingLog();
  const entry = script('unruly-parser');
  const pool = new ParserPool({
    clock,
    log,
    timeoutMs: () => TIMEOUT_MS,
    size: 1,
    entry,
    ...options,
  });
  onTestFinished(() => pool.close());
  const facts = async (path, text = '', how = {}) =>
    JSON.parse((await pool.parse(path, text, how)).facts);
  return { pool, clock, log, facts };
}

/** A path for a hanging parser to write to, and a wait for the id that it writes there. */
function hangMarker() {
  const marker = join(scratchFolder(), 'pid');
  const read = () => (existsSync(marker) ? Number(readFileSync(marker, 'utf8')) : 0);
  return { marker, hangingPid: () => expect.poll(read).toBeGreaterThan(0).then(read) };
}

const failures = (outcomes) => outcomes.map((outcome) => outcome.failure ?? 'parsed');

describe('sharing out files', () => {
  test('answers each file with its own facts, from no more processes than its size', async () => {
    const { facts } = unrulyPool({ size: 3 });
    const files = Array.from({ length: 200 }, (_, n) => ({ path: `f${n}`, length: n * 100 }));
    const all = await Promise.all(files.map(({ path, length }) => facts(path, 'é'.repeat(length))));
    expect(all).toMatchObject(files);
    expect(new Set(all.map(({ pid }) => pid)).size).toBe(3);
  });

  test('starts one process for a few small files', async () => {
    const { facts } = unrulyPool({ size: 4 });
    const all = await Promise.all(['a', 'b', 'c'].map((path) => facts(path, 'x = 1')));
    expect(new Set(all.map(({ pid }) => pid)).size).toBe(1);
  });

  test('puts an urgent file ahead of those that wait', async () => {
    const { facts } = unrulyPool();
    const order = [];
    const note = ({ path }) => order.push(path);
    const bulk = Array.from({ length: 10 }, (_, n) => facts(`bulk${n}`, LARGE).then(note));
    await Promise.all([...bulk, facts('saved', '', { urgent: true }).then(note)]);
    expect(order.slice(0, 3)).toContain('saved');
  });

  test('learns the kernel from a process that is warmed', async () => {
    const { pool } = unrulyPool();
    expect(pool.kernel).toBeUndefined();
    pool.warm();
    await expect.poll(() => pool.kernel).toBe('native');
  });
});

describe('a bad file', () => {
  test.each([
    ['abort', 'crash'],
    ['trap', 'crash'],
    ['throw', 'error'],
  ])('that makes the parser %s is the only one reported', async (path, failure) => {
    const { pool } = unrulyPool();
    const paths = Array.from({ length: 20 }, (_, n) => (n === 9 ? path : `f${n}`));
    const outcomes = await Promise.all(paths.map((each) => pool.parse(each, '')));
    expect(failures(outcomes)).toEqual(paths.map((each) => (each === path ? failure : 'parsed')));
  });

  test('is not confused with the file before it, whose answer is long', async () => {
    const { pool } = unrulyPool();
    const outcomes = await Promise.all([pool.parse(LARGE.repeat(10), ''), pool.parse('abort', '')]);
    expect(failures(outcomes)).toEqual(['parsed', 'crash']);
  });

  test('that hangs is given its time, and then its process is ended', async () => {
    const { pool, clock, facts } = unrulyPool();
    const { marker, hangingPid } = hangMarker();
    await facts('before');
    const outcomes = Promise.all([pool.parse('hang', marker), pool.parse('after', '')]);
    const pid = await hangingPid();
    clock.advance(TIMEOUT_MS - 1);
    expect(isRunning(pid)).toBe(true);
    clock.advance(1);
    expect(await outcomes).toEqual([
      { failure: 'timeout', message: 'Parsing took over 0.5 s of CPU time.' },
      { facts: expect.toSatisfy((bytes) => bytes.includes('after')) },
    ]);
    expect(isRunning(pid)).toBe(false);
  });

  test('that only waits for a busy machine is not dropped', async () => {
    const { clock, facts } = unrulyPool();
    const { marker, hangingPid } = hangMarker();
    await facts('before');
    const waited = facts('wait', marker);
    const pid = await hangingPid();
    clock.advance(TIMEOUT_MS);
    expect((await waited).pid).not.toBe(pid);
  });
});

describe('a process', () => {
  test('that is killed from outside costs no file', async () => {
    const { pool, facts } = unrulyPool();
    const { marker, hangingPid } = hangMarker();
    await facts('before');
    const outcomes = Promise.all([pool.parse('hang-once', marker), pool.parse('after', '')]);
    process.kill(await hangingPid(), 'SIGKILL');
    expect(failures(await outcomes)).toEqual(['parsed', 'parsed']);
  });

  test('that is killed while idle is replaced', async () => {
    const { facts } = unrulyPool();
    const { pid } = await facts('before');
    process.kill(pid, 'SIGKILL');
    expect((await facts('after')).pid).not.toBe(pid);
  });

  test('that cannot start blames no file, gives up after a few tries, and logs why', async () => {
    const { pool, log } = unrulyPool({ entry: join(scratchFolder(), 'absent.js') });
    const parses = Array.from({ length: 50 }, () => pool.parse('f', LARGE));
    const outcomes = await Promise.allSettled(parses);
    expect(new Set(outcomes.map(({ reason }) => reason.message))).toEqual(
      new Set([expect.stringContaining('The parser cannot start')]),
    );
    expect(log.entries).toHaveLength(3);
    expect(log.entries[0].stderr).toContain('absent.js');
  });

  test('ends with a parent that is killed, even while it is stuck', async () => {
    const { marker, hangingPid } = hangMarker();
    const scripts = ['pool-host', 'unruly-parser'].map(script);
    const host = spawn(process.execPath, [...scripts, marker], { stdio: 'ignore' });
    onTestFinished(() => void host.kill('SIGKILL'));
    const pid = await hangingPid();
    host.kill('SIGKILL');
    await expect.poll(() => isRunning(pid)).toBe(false);
  });
});

describe('an idle pool', () => {
  test('keeps one process for the next save, for some minutes', async () => {
    const { clock, facts } = unrulyPool({ size: 3 });
    const all = await Promise.all(['a', 'b', 'c'].map((path) => facts(path, LARGE)));
    const running = () => all.map(({ pid }) => pid).filter(isRunning);
    expect(running()).toHaveLength(3);
    clock.advance(60_000);
    await expect.poll(running).toHaveLength(1);
    expect([(await facts('saved')).pid]).toEqual(running());
    clock.advance(5 * 60_000);
    await expect.poll(running).toHaveLength(0);
    expect((await facts('later')).path).toBe('later');
  });

  test('swaps a process that has grown for a fresh one', async () => {
    const { clock, facts } = unrulyPool();
    const { pid } = await facts('grow');
    clock.advance(5000);
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect((await facts('saved')).path).toBe('saved');
  });
});

describe('stopping', () => {
  test("a job rejects that job's files at once, and no others", async () => {
    const { pool, facts } = unrulyPool();
    const job = new AbortController();
    const { signal } = job;
    const cancelled = Array.from({ length: 20 }, () => pool.parse('f', LARGE, { signal }));
    const other = facts('other');
    job.abort(new Error('Stopped.'));
    for (const each of [...cancelled, pool.parse('late', '', { signal })]) {
      await expect(each).rejects.toThrow('Stopped.');
    }
    expect((await other).path).toBe('other');
  });

  test('the pool ends its processes and rejects what is left', async () => {
    const { pool } = unrulyPool();
    const { marker, hangingPid } = hangMarker();
    const stuck = pool.parse('hang', marker).catch((error) => error.code);
    const pid = await hangingPid();
    await pool.close();
    expect(isRunning(pid)).toBe(false);
    expect(await stuck).toBe('cancelled');
    await expect(pool.parse('late', '')).rejects.toMatchObject({ code: 'cancelled' });
  });
});
