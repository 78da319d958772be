import { expect, test } from 'vitest';
import { arrange } from '../../renderer/palette/choices';
import { joinHits, searchCode, searchNames } from '../../renderer/palette/search';
import { filtered, loadNeighbourhood } from '../../renderer/views/symbol/neighbourhood';
import { emptySideText, sideRemark } from '../../renderer/views/symbol/side-wording';
import { indexedProject } from '../support/engine';
import { scratchProject } from '../support/scratch';

const SHOP = `
  //- cart.ts
  export interface Item { price: number }
  export class Cart {
    add(item: Item) { return round(item.price); }
  }
  export function round(value: number) { return Math.round(value) || 'not a price'; }
  //- shop.ts
  import { Cart } from './cart';
  export function open() { return new Cart(); }
`;

const summary = ({ title, neighbours }) => [title, neighbours.map(({ symbol }) => symbol.name)];

test('each kind of symbol has the sides that suit it', async () => {
  const { invoke } = await indexedProject(SHOP);
  const sidesOf = async (id) => {
    const { incoming, outgoing } = await loadNeighbourhood(invoke, 'project', id);
    return [summary(incoming), summary(outgoing)].flat();
  };
  expect(await sidesOf('cart.ts:Cart.add')).toEqual(['Callers', [], 'Callees', ['round']]);
  expect(await sidesOf('cart.ts:Cart')).toEqual(['Used by', ['open'], 'Members', ['add']]);
  expect(await sidesOf('cart.ts:Item')).toEqual(['Used by', ['add'], 'Members', ['price']]);
  expect((await sidesOf('cart.ts'))[0]).toBe('Importers');
});

test('an empty side says why it is empty', async () => {
  const { invoke } = await indexedProject(SHOP);
  const { incoming } = await loadNeighbourhood(invoke, 'project', 'cart.ts:round');
  expect(filtered(incoming, 'CART add').neighbours).toHaveLength(1);
  expect(emptySideText(filtered(incoming, 'other'))).toBe('None match the filter');
  expect(emptySideText({ total: 0, unresolved: 2 })).toBe('2 calls with no known target');
});

test('a symbol that only a template names is not said to have no callers', async () => {
  const { invoke } = await indexedProject(`${SHOP}
  //- tax.ts
  export function taxRate() { return 0.2; }
  //- bill.html
  <p>{{ taxRate() }}</p>
`);
  const { incoming } = await loadNeighbourhood(invoke, 'project', 'tax.ts:taxRate');
  expect([sideRemark(incoming), emptySideText(incoming)]).toEqual([
    '· 1 mention',
    'Only mentions of its name',
  ]);
});

test('the palette searches every repository, and outlasts one that fails', async () => {
  const { invoke } = await indexedProject(SHOP);
  const path = scratchProject({ 'maths.py': 'def rounded(): pass\n' }, 'maths');
  await invoke('index_directory', { path, wait: true });

  const asked = [invoke, ['maths', 'gone', 'project'], 'round'];
  const hits = joinHits(await searchNames(...asked), (await searchCode(...asked)).hits);
  expect(hits.byName.map(({ symbol }) => symbol.id)).toEqual(['cart.ts:round', 'maths.py:rounded']);
  expect(hits.inCode.map(({ symbol }) => symbol.id)).not.toContain('cart.ts:round');
  await expect(searchNames(invoke, ['gone'], 'round')).rejects.toThrow('gone');

  const groups = (text) => arrange(text, hits, [{ title: 'Round up' }], []).map((c) => c.group);
  expect([groups('round')[0], groups('rou')[0]]).toEqual(['Symbols', 'Commands']);
});

test('the best hit comes first, whichever repository has it', async () => {
  const { invoke } = await indexedProject(`
    //- a.ts
    export function sendInvoiceReminderLater() { return 'a payment'; }
    export function sandInvoice() {}
  `);
  const billing = [
    'def send_invoice(): pass',
    'def retry_failed_payment(): pass',
    "def warn(): return 'the card has expired'",
  ];
  const path = scratchProject({ 'billing.py': billing.join('\n') }, 'billing');
  await invoke('index_directory', { path, wait: true });
  const repos = ['project', 'billing'];

  for (const typed of ['send invoice', 'sendinv', 'sendInvoise']) {
    expect((await searchNames(invoke, repos, typed))[0].symbol.name, typed).toBe('send_invoice');
  }
  const first = async (words) => (await searchCode(invoke, repos, words)).hits[0].symbol.name;
  expect(await first('where a failed payment is retried')).toBe('retry_failed_payment');
  expect(await first('a card has expired')).toBe('warn');
});
