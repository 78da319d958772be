import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { announce, mebibytes } from '../bench/report';
import { graphOf, manyFiles } from '../support/indexed';
import { commitAll, writeFiles } from '../support/scratch';
import { descriptorsOf, residentBytesOf, sumOverFamily } from './support/machine';
import { Dice, IS_SHORT, report, sized } from './support/plan';
import { writeShop } from './support/project';
import { Served } from './support/served';

const CLIENTS = 20;
const SAVES = sized(5000, 100);
const COMMITS = sized(200, 5);
/** The saves between two of these wait for nothing, as a formatter's or an agent's do not. */
const CHECK_EVERY = 25;
const FILES = 100;
const MAX_LOG_BYTES = 32 * 2 ** 20;

test('twenty clients work through saves and commits, and nothing fails or grows', async () => {
  const dice = new Dice();
  const served = await new Served().start();
  const { pid } = served.process;
  const root = writeShop(served);
  writeFiles(join(root, 'steps'), manyFiles(FILES));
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

  const samples = [];
  for (let save = 1; save <= SAVES; save++) {
    const [index, other] = [dice.below(FILES), dice.below(FILES)];
    const source = `import m${other}\n\ndef step${index}():\n    m${other}.step${other}(${save})\n`;
    writeFiles(root, { [`steps/m${index}.py`]: source });
    if (save % CHECK_EVERY === 0) {
      const window = await served.call('get_source_window', { symbol: `step${index}` });
      expect(JSON.stringify(window)).toContain(`(${save})`);
    }
    await sleep(dice.below(50));
    // Saves pause for it, since git itself fails on a file that shrinks while it is read.
    if (save % Math.floor(SAVES / COMMITS) === 0) await commit(served, root);
    if (save % 500 === 0) announce(`${save} saves`);
    if (save % Math.floor(SAVES / 100) > 0) continue;
    samples.push({
      memory: sumOverFamily(pid, residentBytesOf),
      descriptors: descriptorsOf(pid),
      indexDbLog: statSync(`${served.home.indexDatabase}-wal`).size,
      userDbLog: statSync(`${served.home.userDatabase}-wal`).size,
    });
  }
  isSaving = false;
  await Promise.all(clients);

  const series = (key: string, from = 0, to = 100) => samples.slice(from, to).map((at) => at[key]);
  // Helper processes come and go with their pipes. A leak would raise the least that is held.
  const [earlyMemory, earlyDescriptors, lateMemory, lateDescriptors] = [25, 75].flatMap((from) =>
    ['memory', 'descriptors'].map((key) => Math.min(...series(key, from, from + 25))),
  );
  const logs = ['indexDbLog', 'userDbLog'].map((key) => Math.max(...series(key)));
  report(`${SAVES} saves, ${COMMITS} commits, ${calls} tool calls`);
  report(`Largest logs of index.db and cairn.db: ${logs.map(mebibytes).join(', ')}`);
  report(
    `Least memory, second and last quarter: ${mebibytes(earlyMemory)}, ${mebibytes(lateMemory)}`,
  );
  report(`Fewest descriptors, second and last quarter: ${earlyDescriptors}, ${lateDescriptors}`);

  expect([...failures, ...served.loggedErrors()]).toEqual([]);
  expect(Math.max(...logs)).toBeLessThan(MAX_LOG_BYTES);
  // The short form ends while heaps and connections are still warming up.
  if (!IS_SHORT) {
    expect(lateMemory).toBeLessThan(1.2 * earlyMemory);
    expect(lateDescriptors).toBeLessThan(earlyDescriptors + 10);
  }
  const fresh = await new Served().start();
  await fresh.call('index_directory', { path: root, wait: true, history: false });
  expect(await graphOf(served)).toEqual(await graphOf(fresh));
});

function questionsOf(agent_id: string, symbol: string): [string, Record<string, unknown>][] {
  const work = { agent_id, touched: [symbol], intent: { feature_add: {} } };
  return [
    ['find_symbol', { name: symbol }],
    ['find_code', { query: symbol }],
    ['get_symbol_context', { symbol }],
    ['get_impact', { symbol }],
    ['get_episode_replay', { symbol }],
    ['get_timeline', { symbol }],
    ['get_diff_impact', {}],
    ['find_central_symbols', {}],
    ['get_context', { prompt: `Why does ${symbol} fail?`, agent_id }],
    ['remember', { text: `\`${symbol}\` must stay quick.`, agent_id }],
    ['recall', { query: symbol }],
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

async function commit({ env }: Served, cwd: string) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const git = (...args) => promisify(execFile)('git', [...identity, ...args], { cwd, env });
  await git('add', '--all');
  await git('commit', '--quiet', '--allow-empty', '--message', 'Change');
}
