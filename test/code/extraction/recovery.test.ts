import { expect, test } from 'vitest';
import { factsOf } from '../../support/resolve';

const typescript = (typed: string) => `export class Cart {
  add(item: Item) {
    ${typed}
    this.count++;
  }

  clear() {
    this.count = 0;
  }
}

export function total() {
  return 0;
}
`;

const python = (typed: string) => `class Cart:
    def add(self, item):
        ${typed}
        self.count += 1

    def clear(self):
        self.count = 0


def total():
    return 0
`;

test.each([
  ['cart.ts', typescript('if (item) {')],
  ['cart.ts', typescript('log(item, ')],
  ['cart.ts', typescript('const list = [{ a: ')],
  ['cart.ts', typescript('const text = `abc')],
  ['cart.ts', typescript('this.')],
  ['cart.py', python('log(item, ')],
  ['cart.py', python('if item')],
  ['cart.py', python('rows = [{')],
  ['cart.py', python('"""Adds')],
])('a half-typed line in %s leaves every symbol its id (%#)', async (path, text) => {
  const { symbols } = await factsOf(path, text);
  const fields = path.endsWith('.py') ? ['Cart.count'] : [];
  expect(symbols.map(({ key }) => key)).toEqual([
    '',
    'Cart',
    'Cart.add',
    'Cart.clear',
    'total',
    ...fields,
  ]);
});

test('a syntax error is listed with its line', async () => {
  const { problems } = await factsOf('a.py', 'def ok(): ...\nx = = 1\n');
  expect(problems).toEqual([{ line: 2, message: 'Syntax error' }]);
});

test('code nested beyond the stack is reported, and the rest is read', async () => {
  const text = `const a = ${'['.repeat(5000)}${']'.repeat(5000)};\nfunction after() {}`;
  const { symbols, problems } = await factsOf('a.js', text);
  expect(symbols.map(({ key }) => key)).toEqual(['', 'a', 'after']);
  expect(problems).toEqual([{ line: 1, message: 'Nested too deeply to read in full' }]);
});
