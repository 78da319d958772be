import { expect, test } from 'vitest';
import { decodeFacts, decodeShortFacts, encodeFacts } from '../../../main/code/store/fact-bytes';

const SHORT = {
  provides: ['shop'],
  problems: [{ line: 2, message: 'Missing )' }],
  complexity: [1],
};

const FACTS = {
  symbols: [
    {
      key: '',
      name: 'größe 🛒',
      qualifiedName: 'half a pair \ud83d',
      kind: 'module',
      parent: -1,
      startLine: 127,
      endLine: 3_000_000,
      docLine: 128,
      signature: '"\\\0',
      doc: '',
      exported: true,
      isProperty: true,
      isTest: true,
    },
  ],
  declarations: [
    { kind: 'module', name: '', flags: 0, symbol: 0, package: '' },
    { kind: 'function', name: 'f', flags: 1 << 17, owner: 0, parameters: [], values: [0, 1] },
    ...['typeParameters', 'bases', 'spreads', 'opens', 'conforms', 'proves', 'receives'].map(
      (field, index) => ({ kind: 'class', name: field, flags: 0, [field]: [index] }),
    ),
    { kind: 'class', name: 'inner', flags: 0, outer: 0 },
    { kind: 'function', name: 'announced', flags: 0, signature: '(?)' },
  ],
  expressions: Array.from({ length: 20_000 }, (_, index) => ['member', index, `${index}`]),
  uses: [['calls', 19_999, 0, 1]],
  ...SHORT,
};

test('facts come back as they were', () => {
  expect(decodeFacts(encodeFacts(FACTS))).toEqual(FACTS);
  expect(decodeShortFacts(encodeFacts(FACTS))).toEqual(SHORT);
});

test('a number that cannot be stored, and bytes that are cut short, are errors', () => {
  expect(() => encodeFacts({ ...FACTS, uses: [['calls', -1, 0, 1]] })).toThrow('-1');
  expect(() => decodeFacts(encodeFacts(FACTS).subarray(0, -1))).toThrow('end too soon');
});
