import { expect, test } from 'vitest';
import { CairnError } from '../../../main/platform/errors';
import { operationsUsing } from '../../../main/platform/registry/operation';
import { moreLines, pageInput, pageOf } from '../../../main/platform/registry/paging';
import { createRegistry } from '../../../main/platform/registry/registry';
import { recordingLog } from '../../support/log';

const listColours = operationsUsing()({
  name: 'list_colours',
  description: 'Use to list colours.',
  effect: 'reads',
  input: pageInput(2),
  run: (input, { colours }, caller) => pageOf(colours(caller), input),
  toText: (page, { offset }) => [...page.results, ...moreLines(page, offset)].join('\n'),
});

function registryOver(colours = () => ['red', 'green', 'blue']) {
  const log = recordingLog();
  const registry = createRegistry([listColours], { colours }, log);
  const call = (input?, caller = {}, name = 'list_colours') =>
    registry.call(name, input, { transport: 'internal', ...caller });
  return { call, log };
}

const throwing = (error) => () => {
  throw error;
};

test('gives a result, and a text that says how to get the rest', async () => {
  const answer = await registryOver().call();
  expect(answer.result).toEqual({ results: ['red', 'green'], total: 3 });
  expect(answer.toText()).toContain('Showing 2 of 3. For more, pass offset 2');
  expect((await registryOver().call({ offset: '2' })).toText()).toBe('blue');
});

test('every operation takes a repository, an agent and a session', async () => {
  const answer = await registryOver().call({ repo_id: 'r', agent_id: 'a', session_id: 's' });
  expect(answer.result.total).toBe(3);
});

test('a similar name is suggested, and never run', async () => {
  await expect(registryOver().call({}, {}, 'list_colors')).rejects.toMatchObject({
    code: 'unknown_operation',
    fix: 'Did you mean list_colours?',
  });
});

test('a refusal passes through, and is not logged', async () => {
  const refusal = new CairnError('not_found', 'There is none.', 'Add one.');
  const { call, log } = registryOver(throwing(refusal));
  await expect(call()).rejects.toBe(refusal);
  expect(log.entries).toEqual([]);
});

test("anything else is logged as a fault of Cairn's", async () => {
  const cause = new TypeError('Broken.');
  const { call, log } = registryOver(throwing(cause));
  await expect(call()).rejects.toMatchObject({ code: 'internal', message: 'Broken.' });
  expect(log.entries).toMatchObject([{ level: 'error', cause }]);
});

test('stopping because the caller left is no fault', async () => {
  const { call, log } = registryOver(({ signal }) => signal.throwIfAborted());
  await expect(call({}, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(log.entries).toEqual([]);
});

test('two operations cannot share a name', () => {
  expect(() => createRegistry([listColours, listColours], {}, recordingLog())).toThrow('share');
});
