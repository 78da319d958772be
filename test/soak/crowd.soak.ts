import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { announce, mebibytes } from '../bench/report';
import { claudeTurn } from '../sessions/claude-transcript';
import { manyFiles } from '../support/indexed';
import { commitAll, writeFiles } from '../support/scratch';
import { expectAsFresh } from './support/fresh';
import { descriptorsOf, residentBytesOf, sumOverFamily } from './support/machine';
import { Dice, IS_SHORT, report, sized } from './support/plan';
import { textFile, shopOf } from './support/project';
import { Served } from './support/served';

const CLIENTS = 20;
/** Agents that call no tool, and are known only by their hooks. */
const HOOKED = 2;
const TURNS = sized(4, 1);
const SAVES = sized(5000, 100);
const COMMITS = sized(200, 5);
/** The saves between two of these wait for nothing, as a formatter's or an agent's do not. */
const CHECK_EVERY = 25;
const SAMPLES = IS_SHORT ? 4 : 100;
const FILES = 100;
const MAX_LOG_BYTES = 32 * 2 ** 20;
/**
 * Compiled code and the bounded caches take a few MB as they warm up. The fleet also keeps about
 * 1 KB for each save of the last 30 minutes, which the run does not outlast.
 */
const MAX_HEAP_GROWTH = 4 * 2 ** 20 + SAVES * 1024;
const HEAP_PROBE = join(import.meta.dirname, 'support/heap-probe.js');

test('twenty clients work through saves and commits, and nothing fails or grows', async () => {
  const dice = new Dice();
  const served = await new Served().start({ nodeFlags: ['--import', HEAP_PROBE] });
  const { pid } = served.process;
  const root = shopOf(served);
  writeFiles(join(root, 'steps'), manyFiles(FILES));
  writeFiles(root, Object.fromEntries([textFile(0, 'banner')]));
  commitAll(root);
  await served.call('index_directory', { path: root, wait: true });

  const failures = new Set<string>();
  let calls = 0;
  let isSaving = true;
  const clients = Array.from({ length: CLIENTS }, async (_, index) => {
    const client = await connectTo(served);
    while (isSaving) {
      const [name, input] = dice.pick(questionsOf(`agent${index}`, `step${dice.below(FILES)}`));
      const { isError, content } = await client
        .callTool({ name, arguments: input })
        .catch((error) => ({ isError: true, content: [{ text: String(error) }] }));
      if (isError) failures.add(`${name}: ${content[0].text}`);
      calls++;
      await sleep(dice.below(2000));
    }
  });

  let sessions = 0;
  const hooked = Array.from({ length: HOOKED }, async (_, index) => {
    while (isSaving) {
      // One of them has a worktree for each session.
      const place = index === 0 ? root : `${root}-${sessions}`;
      const number = sessions++;
      if (place !== root) await git(served, root, 'worktree', 'add', '--quiet', '--detach', place);
      await converse(served, place, number, dice);
      if (place !== root) await git(served, root, 'worktree', 'remove', '--force', place);
    }
  }).map((agent) => agent.catch((error) => failures.add(String(error))));

  const samples = [];
  for (let save = 1; save <= SAVES; save++) {
    const [index, other] = [dice.below(FILES), dice.below(FILES)];
    const source = `import m${other}\n\ndef step${index}():\n    m${other}.step${other}(${save})\n`;
    writeFiles(root, { [`steps/m${index}.py`]: source });
    if (save % CHECK_EVERY === 0) {
      writeFiles(root, Object.fromEntries([textFile(dice.below(20), `banner${save}`)]));
      const window = await served.call('get_source_window', { symbol: `step${index}` });
      expect(JSON.stringify(window)).toContain(`(${save})`);
      // On a busy machine history would fall ever further behind, and its queue pass for a leak.
      const replay = () =>
        served.call('get_episode_replay', { symbol: `step${index}`, limit: 200 });
      await expect.poll(async () => JSON.stringify(await replay())).toContain(`(${save})`);
    }
    await sleep(dice.below(50));
    // Saves pause for it, since git itself fails on a file that shrinks while it is read.
    if (save % Math.floor(SAVES / COMMITS) === 0) {
      await git(served, root, 'add', '--all', 'steps', 'pages');
      await git(served, root, 'commit', '--quiet', '--allow-empty', '--message', 'Change');
    }
    if (save % 500 === 0) announce(`${save} saves`);
    if (save % Math.floor(SAVES / SAMPLES) > 0) continue;
    samples.push({
      heap: await heldBy(served),
      memory: sumOverFamily(pid, residentBytesOf),
      descriptors: descriptorsOf(pid),
      indexDbLog: statSync(`${served.home.indexDatabase}-wal`).size,
      userDbLog: statSync(`${served.home.userDatabase}-wal`).size,
    });
  }
  isSaving = false;
  await Promise.all([...clients, ...hooked]);

  const series = (key: string): number[] => samples.map((at) => at[key]);
  // Helper processes come and go with their pipes. A leak would raise the least that is held.
  const least = (key: string) =>
    [1, 3].map((quarter) => Math.min(...series(key).splice((quarter * SAMPLES) / 4, SAMPLES / 4)));
  const [earlyHeap, lateHeap] = least('heap');
  const [earlyMemory, lateMemory] = least('memory');
  const [earlyDescriptors, lateDescriptors] = least('descriptors');
  const logs = ['indexDbLog', 'userDbLog'].map((key) => Math.max(...series(key)));
  report(`${SAVES} saves, ${COMMITS} commits, ${calls} tool calls, ${sessions} sessions`);
  report(`Largest logs of index.db and cairn.db: ${logs.map(mebibytes).join(', ')}`);
  report(
    `Least memory, second and last quarter: ${mebibytes(earlyMemory)}, ${mebibytes(lateMemory)}`,
  );
  report(`Least heap, second and last quarter: ${mebibytes(earlyHeap)}, ${mebibytes(lateHeap)}`);
  report(`Fewest descriptors, second and last quarter: ${earlyDescriptors}, ${lateDescriptors}`);

  expect([...failures, ...served.loggedErrors()]).toEqual([]);
  expect(Math.max(...logs)).toBeLessThan(MAX_LOG_BYTES);
  // The short form ends while heaps and connections are still warming up.
  if (!IS_SHORT) {
    expect(lateHeap - earlyHeap).toBeLessThan(MAX_HEAP_GROWTH);
    expect(lateMemory).toBeLessThan(1.2 * earlyMemory);
    expect(lateDescriptors).toBeLessThan(earlyDescriptors + 10);
  }
  await expectAsFresh(served, root);
});

async function converse(served: Served, root: string, number: number, dice: Dice) {
  const common = { sessionId: `session${number}`, cwd: root };
  const transcript_path = join(served.folder, `${common.sessionId}.jsonl`);
  const session = served.session(root, common.sessionId, { transcript_path });
  await session.hook('start');
  for (let turn = 0; turn < TURNS; turn++) {
    const [step, serial] = [dice.below(FILES), number * TURNS + turn];
    const prompt = `Have \`total\` call step${step}.`;
    await session.say(prompt);
    await session.edit('stock/sum.py', `def total():\n    return step${step}(${serial})\n`);
    await session.fail('npm test', 'TypeError: no');
    appendFileSync(transcript_path, claudeTurn(common, serial, prompt));
    await session.answer();
    await sleep(dice.below(2000));
  }
  await session.hook('end');
}

/** V8 lets garbage grow to twice the live heap and more, which would hide a leak or pass for one. */
async function heldBy({ process: engine }: Served): Promise<number> {
  engine.kill('SIGUSR2');
  const [bytes] = await once(engine.stdout, 'data');
  return Number(String(bytes));
}

function questionsOf(agent_id: string, symbol: string): [string, Record<string, unknown>][] {
  const work = { agent_id, touched: [symbol], intent: { feature_add: {} } };
  return [
    ['find_symbol', { name: symbol }],
    ['find_code', { query: symbol }],
    ['find_references', { symbol }],
    ['get_symbol_context', { symbol }],
    ['get_impact', { symbol }],
    ['get_episode_replay', { symbol }],
    ['get_timeline', { symbol }],
    ['get_diff_impact', {}],
    ['find_central_symbols', {}],
    ['get_context', { prompt: `Why does ${symbol} fail?`, agent_id }],
    ['remember', { text: `\`${symbol}\` must stay quick.`, agent_id }],
    ['recall', { query: symbol }],
    ['list_sessions', {}],
    ['fleet_publish_intent', work],
    ['fleet_record_episode', work],
  ];
}

async function connectTo({ url, token }: Served) {
  const client = new Client({ name: 'soak', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

function git({ env }: Served, cwd: string, ...args: string[]) {
  return promisify(execFile)('git', args, { cwd, env });
}
