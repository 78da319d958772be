import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { operations } from '../../main/engine/operations';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { mebibytes } from '../bench/report';
import { writeFiles } from '../support/scratch';
import { Inputs } from './support/inputs';
import { cpuMsOf, residentBytesOf } from './support/machine';
import { Dice, report, sized } from './support/plan';
import { furnish, shopOf } from './support/project';
import { Served } from './support/served';
import { PUMPS } from './support/texts';

const MEBIBYTE = 2 ** 20;
const CAPPED = { nodeFlags: ['--max-old-space-size=256'] };
const MAX_RESIDENT_BYTES = 400 * MEBIBYTE;
const LONG = 100_000;
const MAX_CPU_MS = 2000;

test('input past each limit is refused quickly, under a memory cap', async () => {
  const served = await new Served().start(CAPPED);
  const { pid } = served.process;
  const root = shopOf(served);
  const sparse = (name: string) => {
    writeFileSync(join(root, name), 'text\n'.repeat(2000));
    truncateSync(join(root, name), 3000 * MEBIBYTE);
    return join(root, name);
  };
  sparse('huge.py');
  writeFiles(root, { 'long.js': 'init();'.repeat(MEBIBYTE) });
  const indexed = await served.call('index_directory', { path: root, wait: true });
  expect(indexed.skipped_total).toBe(2);

  const { id } = await served.call('remember', { text: 'Exports run at 02:00.' });
  const overMemory = 'word '.repeat(MEBIBYTE / 2);
  for (const [name, input, status] of [
    ['find_code', { query: 'a'.repeat(5 * MEBIBYTE) }, 413],
    ['remember', { text: overMemory }, 413],
    ['update_memory', { id, append: overMemory }, 413],
    ['ingest', { path: sparse('huge.md') }, 413],
    ['get_impact', { symbol: 'rate', depth: 16 }, 400],
    ['get_source_window', { file_path: 'huge.py' }, 404],
  ] as const) {
    const before = cpuMsOf(pid);
    const answer = await served.ask(name, input);
    expect(answer.status, `${name} ${JSON.stringify(answer.body).slice(0, 300)}`).toBe(status);
    expect(cpuMsOf(pid) - before, name).toBeLessThan(1000);
  }
  report(`The engine's peak was ${mebibytes(residentBytesOf(pid, 'VmHWM'))}`);
  expect(residentBytesOf(pid, 'VmHWM')).toBeLessThan(MAX_RESIDENT_BYTES);
  expect(served.loggedErrors()).toEqual([]);
});

test('no text field is slow on a long repetition', async () => {
  const dice = new Dice();
  const faults = [];
  const fields = operations.flatMap(({ name, input }) => {
    const schema = jsonSchemaOf(input);
    return Object.entries(schema.properties)
      .filter(([key, field]) => isFreeText(key, field))
      .map(([key, { type }]) => ({ name, schema, key, isList: type === 'array' }));
  });
  const chosen = dice.shuffled(fields).slice(0, sized(Infinity, 20));
  // Two runs in one text find what either would.
  const textsFor = () => {
    const pumps = dice.shuffled(PUMPS);
    return Array.from({ length: sized(8, 1) }, () => pumps.splice(0, 2)).map((pair) => ({
      pair,
      text: `a ${pair.map((pump) => pump.repeat(LONG / pump.length)).join('')}\u00a7 a`,
    }));
  };

  for (let from = 0; from < chosen.length; from += 20) {
    const served = await new Served().start(CAPPED);
    const root = shopOf(served);
    const inputs = new Inputs(dice, served.folder, {});
    inputs.learnFrom(await furnish(served, root));
    for (const { name, schema, key, isList } of chosen.slice(from, from + 20)) {
      for (const { pair, text } of textsFor()) {
        const input = { ...inputs.least(schema), [key]: isList ? [text] : text };
        const before = cpuMsOf(served.process.pid);
        const { status, body } = await served
          .ask(name, input, { accept: 'text/plain' })
          .catch((error) => ({ status: 599, body: String(error) }));
        const spent = cpuMsOf(served.process.pid) - before;
        if (status < 500 && spent < MAX_CPU_MS) continue;
        const cause = status < 500 ? `${spent} ms` : JSON.stringify(body).slice(0, 200);
        faults.push(`${name} ${key} ${JSON.stringify(pair)}: ${cause}`);
        report(faults.at(-1));
        if (status === 599) await served.kill().then(() => served.start(CAPPED));
        break;
      }
    }
    await served.kill();
  }
  report(`${chosen.length} text fields`);
  expect(faults).toEqual([]);
});

/** Fields that all operations share, and those that name a socket or an agent's config, stay out. */
function isFreeText(key: string, field) {
  const { type, enum: choices } = field.items ?? field;
  const isShared = ['repo_id', 'agent_id', 'session_id', 'branch'].includes(key);
  return type === 'string' && !choices && !isShared && !['wake_url', 'project'].includes(key);
}
