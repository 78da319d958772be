import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { jsonSchemaOf, readInput } from '../../../main/platform/registry/input';
import { pageInput } from '../../../main/platform/registry/paging';

const schema = z.object({
  symbol: z.string().min(1),
  depth: z.int().min(1).max(15).optional(),
  direction: z.enum(['up', 'down']).optional(),
  exact: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  edits: z.array(z.object({ kind: z.enum(['add', 'remove']) })).optional(),
  range: z.object({ from: z.number() }).optional(),
  since: z
    .string()
    .regex(/^\d+d$/, 'Expected a count of days, such as 7d')
    .optional(),
  ...pageInput(20),
});

const read = (input) => readInput(schema, { symbol: 'save', ...input });

function refusal(action) {
  try {
    action();
  } catch (error) {
    expect(error.code).toBe('invalid_params');
    return `${error.message} ${error.fix}`;
  }
  return 'accepted';
}

describe('what is accepted', () => {
  test('numbers, booleans, lists and objects sent as strings', () => {
    const typed = { depth: 7, exact: false, tags: ['red'], range: { from: 1.5 } };
    const strings = { depth: '7', exact: 'false', tags: '["red"]', range: '{"from":1.5}' };
    expect(read(strings)).toEqual(read(typed));
    expect(read(strings)).toMatchObject(typed);
  });

  test('the same inside an object or a list', () => {
    expect(read({ range: { from: '1.5' }, edits: ['{"kind":"add"}'], tags: ['7'] })).toMatchObject({
      range: { from: 1.5 },
      edits: [{ kind: 'add' }],
      tags: ['7'],
    });
  });

  test.each(['7', 'true', 'null', '["a"]'])('the text %s stays text in a text field', (symbol) => {
    expect(read({ symbol }).symbol).toBe(symbol);
  });

  test('other names for a field', () => {
    const input = readInput(schema, { symbol_name: 'save', max_depth: 2, last_n: '5' });
    expect(input).toEqual({ symbol: 'save', depth: 2, limit: 5, offset: 0 });
  });

  test.each([
    ['process_id', 'process'],
    ['community_id', 'community'],
    ['algorithm', 'method'],
    ['metric', 'method'],
  ])('%s for %s', (alias, field) => {
    expect(readInput(z.object({ [field]: z.string() }), { [alias]: 'a' })).toEqual({
      [field]: 'a',
    });
  });

  test('a field under two names that agree', () => {
    expect(read({ name: 'save' }).symbol).toBe('save');
  });
});

describe('a refusal names the field and its valid values', () => {
  test.each([
    [{ direction: 'sideways' }, '"direction" must be one of up, down, not "sideways"'],
    [{ depth: 16 }, '"depth" must be a whole number from 1 to 15, not 16'],
    [{ depth: '2.5' }, '"depth" must be a whole number from 1 to 15, not 2.5'],
    [{ depth: '' }, '"depth" must be a whole number from 1 to 15, not ""'],
    [{ depth: null }, '"depth" must be a whole number from 1 to 15, not null'],
    [{ exact: 'yes' }, '"exact" must be true or false, not "yes"'],
    [{ tags: 'red' }, '"tags" must be a list, each item a string, not "red"'],
    [{ tags: ['red', 2] }, '"tags[1]" must be a string, not 2'],
    [{ edits: [{ kind: 'move' }] }, '"edits[0].kind" must be one of add, remove, not "move"'],
    [{ range: {} }, '"range.from" is missing. Give "range.from" as a number'],
    [{ since: 'soon' }, 'Expected a count of days, such as 7d'],
    [{ symbol: 5 }, '"symbol" must be a non-empty string, not 5'],
    [{ symbol: undefined }, '"symbol" is missing'],
    [{ name: 'load' }, '"symbol" is given twice'],
    [{ dept: 2 }, 'Did you mean "depth"? Valid arguments: symbol, depth, direction'],
    [{ constructor: 1 }, 'There is no argument "constructor"'],
  ])('%j', (input, expected) => {
    expect(refusal(() => read(input))).toContain(expected);
  });

  test.each([[[]], ['text'], [7], [null]])('%j is no set of arguments', (input) => {
    expect(refusal(() => readInput(schema, input))).toContain('must be a JSON object');
  });

  test('a huge value is not echoed whole', () => {
    expect(refusal(() => read({ depth: 'x'.repeat(100_000) })).length).toBeLessThan(300);
  });
});

test('the published schema is a plain object in which defaults are optional', () => {
  const json = jsonSchemaOf(schema);
  expect(Object.keys(json).sort()).toEqual(['properties', 'required', 'type']);
  expect(json.required).toEqual(['symbol']);
  expect(json.properties.offset).toEqual({ type: 'integer', minimum: 0, default: 0 });
  expect(json.properties.tags.items).toEqual({ type: 'string' });
});
