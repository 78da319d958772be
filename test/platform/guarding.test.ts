import { expect, test } from 'vitest';
import { z } from 'zod';
import { operations } from '../../main/engine/operations';
import { CairnError } from '../../main/platform/errors';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { operationsUsing } from '../../main/platform/registry/operation';
import { createRegistry } from '../../main/platform/registry/registry';
import { MASK } from '../../main/platform/secrets';

const TOKEN = `ghp_${'q7Zk2Lp9Xw4R'.repeat(3)}`;

function sample() {
  const seen = [];
  const operation = operationsUsing()({
    name: 'keep',
    description: 'Keeps words.',
    effect: 'writes',
    prose: ['steps'],
    verbatim: ['passage'],
    input: {
      steps: z.array(z.object({ text: z.string() })).optional(),
      label: z.string().optional(),
      passage: z.string().optional(),
      fails: z.boolean().optional(),
    },
    run(input) {
      seen.push(input);
      if (input.fails) throw new CairnError('refused', `No ${TOKEN}.`, '', { near: [TOKEN] });
      return { lines: [`key = "${TOKEN}"`] };
    },
    toText: ({ lines }) => lines.join('\n'),
  });
  const registry = createRegistry([operation], {}, console);
  return { seen, call: (input) => registry.call('keep', input, { transport: 'http' }) };
}

test('a credential anywhere in prose is refused, by kind and line, before the operation runs', async () => {
  const { seen, call } = sample();
  const error = await call({ steps: [{ text: 'Fine.' }, { text: `One.\n${TOKEN}` }] }).catch(
    (thrown) => thrown.toBody(),
  );
  expect(error).toMatchObject({
    code: 'secret',
    message: expect.stringContaining('"steps[1]"'),
    secrets: [{ kind: 'a GitHub token', line: 2 }],
  });
  expect(seen).toEqual([]);
});

test('other arguments are masked, unless they are declared verbatim', async () => {
  const { seen, call } = sample();
  await call({ label: TOKEN, passage: TOKEN });
  expect(seen).toEqual([{ label: MASK, passage: TOKEN }]);
});

test('answers and errors are masked, even where a quotation is cut short', async () => {
  const { call } = sample();
  const answer = await call({});
  expect([answer.result.lines[0], answer.toText()]).toEqual(Array(2).fill(`key = "${MASK}"`));
  await expect(call({ fails: true })).rejects.toMatchObject({
    message: `No ${MASK}.`,
    details: { near: [MASK] },
  });
  const cut = await call({ fails: `${'word '.repeat(12)}${TOKEN}` }).catch((error) => error);
  expect(cut.message).not.toContain('ghp_');
});

/** Arguments that name or choose something, or that no person would be asked to reword. */
const NOT_PROSE =
  /(^|_)(ids?|path|hash|agents?)$|^(action|after|answer|branch|call|command|except|for|from|gate|initial|name|project|promote|prompt|resource|route|skill|source_chunks|state|subagent_type|summary|supersedes|symbol|to|touched|transcript|update|version|winner)$/;

test('every operation that writes declares each argument that holds prose', () => {
  const takesText = (field) =>
    !field.enum && !/boolean|integer|number/.test((field.items ?? field).type);
  const faults = operations.flatMap(({ name, effect, input, prose = [], verbatim = [] }) => {
    const fields = jsonSchemaOf(input).properties;
    const declared = [...prose, ...verbatim].map((path) => path.split('.')[0]);
    const undeclared = Object.keys(fields).filter(
      (field) => takesText(fields[field]) && !declared.includes(field) && !NOT_PROSE.test(field),
    );
    const isStoring = effect !== 'reads' && name !== 'fleet_withdraw_intent';
    return [
      ...(isStoring ? undeclared : []).map((field) => `${name} does not declare ${field}`),
      ...declared.filter((field) => !fields[field]).map((field) => `${name} has no ${field}`),
    ];
  });
  expect(faults).toEqual([]);
});
