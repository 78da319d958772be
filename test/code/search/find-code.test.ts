import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { writeFiles } from '../../support/scratch';
import { failureOf, idsOf } from '../graph/answers';

const SHOP = `
  //- lib/hot-path.ts
  // 明天更新缓存策略
  export function refreshCache() {}
  console.log('Booting: stage #2');
  //- pay.ts
  /** Tries a declined charge again. */
  export function retryFailedPayment(userToken: string) {
    throw new Error('card was declined (code 51)');
  }
  export class Till {
    close() {
      retryFailedPayment('a');
      retryFailedPayment('b');
      return 'code 51: the card declined, was it the card?';
    }
  }
  //- pay.test.ts
  function retryFailedPayment() {}
  //- app.yml
  password: hunter2xq9
`;

async function shop() {
  const project = await indexedProject(SHOP);
  const find = (query: string, more = {}) => project.call('find_code', { query, ...more });
  return { ...project, find };
}

test('finds a definition before its uses and its test double, in any spelling', async () => {
  const { find } = await shop();
  for (const query of [
    'retryFailedPayment',
    'retry_failed_payment',
    'retryfailedpayment',
    'where do we retry failed payments?',
    'retry faield payment',
    'tries a declined charge',
    'user_token',
  ]) {
    const { results, mode } = await find(query);
    expect([query, results[0]?.id, mode]).toEqual([query, 'pay.ts:retryFailedPayment', 'lexical']);
  }
});

test('finds a literal exactly, wherever it is, and shows its real line', async () => {
  const { find, root } = await shop();
  for (const [query, id] of [
    ['card was declined (code 51)', 'pay.ts:retryFailedPayment'],
    ['code 51: the card decl', 'pay.ts:Till.close'],
    ['"Booting: stage #2"', 'lib/hot-path.ts'],
    ['缓存', 'lib/hot-path.ts:refreshCache'],
  ]) {
    const [first] = (await find(query)).results;
    expect([query, first.id, first.exact]).toEqual([query, id, true]);
    const lines = readFileSync(join(root, first.file_path), 'utf8').split('\n');
    expect(lines[first.line - 1]).toContain(query.replaceAll('"', ''));
    expect(
      lines
        .slice(first.line - 1)
        .join('\n')
        .startsWith(first.snippet),
    ).toBe(true);
  }
});

test('finds a file by its path', async () => {
  const { results } = await (await shop()).find('lib/hot-path.ts');
  expect(results[0].file_path).toBe('lib/hot-path.ts');
});

test('filters by kind, path and tests, and pages', async () => {
  const { find } = await shop();
  const ids = async (more) => idsOf((await find('retryFailedPayment', more)).results);
  const all = await ids({});
  expect(all).toHaveLength(3);
  expect(await ids({ limit: 1, offset: 2 })).toEqual(all.slice(2));
  expect(await ids({ kind: 'method' })).toEqual(['pay.ts:Till.close']);
  expect(await ids({ file_path: '*.test.ts' })).toEqual(['pay.test.ts:retryFailedPayment']);
  expect(await ids({ include_tests: false })).toEqual(all.filter((id) => !id.includes('.test.')));
});

test('explains an empty answer, and takes any text as a query', async () => {
  const { find } = await shop();
  expect(await find('hunter2xq9')).toMatchObject({
    total: 0,
    note: expect.stringContaining('4 indexed files'),
  });
  expect((await find('"')).note).toContain('Punctuation');
  expect((await find('card', { file_path: 'no.ts' })).note).toContain('No indexed file');
  expect((await find('card" OR NEAR(* -')).total).toBeGreaterThan(0);
  expect((await find('card declined '.repeat(5000))).total).toBeGreaterThan(0);
  expect((await failureOf(find('  '))).code).toBe('invalid_params');
});

test('follows a save', async () => {
  const { find, root } = await shop();
  writeFiles(root, { 'pay.ts': 'export function refund() { return "money back"; }' });
  await expect
    .poll(async () => idsOf((await find('money back')).results))
    .toEqual(['pay.ts:refund']);
  expect((await find('declined')).total).toBe(0);
});

test('tries a weak query in the other shapes of an identifier', async () => {
  const { call } = await indexedProject({
    'a.py': 'def greet(p):\n    return p.nickname\n\ndef get_row(p):\n    return p.zipCode\n',
  });
  const first = async (query: string) => (await call('find_code', { query })).results[0]?.name;
  const queries = ['nick name', 'nickName', 'zipcode', 'gte_row'];
  expect(await Promise.all(queries.map(first))).toEqual(['greet', 'greet', 'get_row', 'get_row']);
});

test('shows the lines of a file as it is now, although watching is paused', async () => {
  const { find, root, call } = await shop();
  await call('pause_watching');
  writeFiles(root, { 'pay.ts': '\n'.repeat(20) + readFileSync(join(root, 'pay.ts'), 'utf8') });
  const [first] = (await find('card was declined')).results;
  expect(first).toMatchObject({ start_line: 22, line: 23, exact: true });
});

test('a word that is everywhere counts in the ranking, but is no match by itself', async () => {
  const common = Array.from({ length: 2100 }, (_, at) => `def f${at}(): value\n`).join('');
  const { call } = await indexedProject({
    'common.py': common,
    'rare.py': 'def a(): walrus + other\ndef b(): value + walrus\n',
  });
  const find = (query: string, more = {}) => call('find_code', { query, ...more });
  expect(idsOf((await find('walrus value')).results)).toEqual(['rare.py:b', 'rare.py:a']);
  expect((await find('walrus value', { file_path: 'common.py' })).total).toBe(2100);
  expect((await find('absent value')).total).toBe(2101);
});

test('knows a test by its symbol, in a file that is no test file', async () => {
  const { call } = await indexedProject(`
    //- src/lib.rs
    pub fn total(prices: &[u32]) -> u32 { prices.iter().sum() /* of the basket */ }
    #[cfg(test)]
    mod checks {
        fn basket_prices() {}
    }
    #[tokio::test]
    async fn prices_of_a_basket() {}
  `);
  const find = async (more) =>
    idsOf((await call('find_code', { query: 'basket prices sum', ...more })).results);
  expect((await find({}))[0]).toBe('src/lib.rs:total');
  expect(await find({ include_tests: false })).toEqual(['src/lib.rs:total']);
});

test('puts bodies before declarations, leaves room for other files, and finds a re-export', async () => {
  const twins = [1, 2, 3, 4, 5, 6].map(
    (n) => `export function shipParcel${n}() { return 'parcel'; }\n`,
  );
  const { call } = await indexedProject({
    'types.ts': 'export interface Till {\n  refundOrder(order: string): void;\n}\n',
    'till.ts': 'export class Shop {\n  refundOrder(order: string) {\n    pay(order);\n  }\n}\n',
    'many.ts': twins.join(''),
    'other.ts': "export function send() { return 'ship the parcel'; }\n",
    'index.ts': "export {\n  Router,\n} from 'express';\nfunction router() {}\n",
  });
  const find = async (query: string) => idsOf((await call('find_code', { query })).results);
  expect((await find('how is an order refunded'))[0]).toBe('till.ts:Shop.refundOrder');
  expect((await find('shipping parcels')).slice(0, 5)).toContain('other.ts:send');
  expect((await find('Router'))[0]).toBe('index.ts');
});

test('finds a field by the words of its name', async () => {
  const { call } = await indexedProject({ 'a.py': 'class Cart:\n    unit_price = 1\n' });
  for (const query of ['unit price', 'unitPrice', 'unit_pirce'])
    expect(idsOf((await call('find_code', { query })).results)[0], query).toBe(
      'a.py:Cart.unit_price',
    );
});
