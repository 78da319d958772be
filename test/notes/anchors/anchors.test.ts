import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mentionsIn } from '../../../main/notes/anchors/mentions';
import { systemClock } from '../../../main/platform/clock';
import { testEngine } from '../../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

const total = (body = 'sum(items)', name = 'total') =>
  `def ${name}(items):\n    checked = validate(items)\n    return ${body} + checked\n`;
const CHECKOUT = 'from cart import total\n\ndef checkout(items):\n    return total(items)\n';
const holder = { kind: 'memory', repoId: 'project', id: 'note' } as const;

/** An engine in which the notes are these texts, by their ids. */
async function withNotes(root: string, options = {}) {
  const engine = await testEngine(options);
  const texts = new Map([['note', 'Prices are in cents.']]);
  const { anchors } = engine;
  anchors.defineKind('memory', {
    describe: ({ id }) =>
      texts.has(id) ? { title: texts.get(id), text: texts.get(id) } : undefined,
    edit: async ({ id }, change) => void texts.set(id, change(texts.get(id))),
    retire({ id }) {
      const text = texts.get(id);
      texts.delete(id);
      return text;
    },
    revert: ({ id }, text) => texts.set(id, text),
  });
  await engine.call('index_directory', { path: root, wait: true });
  const states = async () => (await anchors.caughtUp('project'), anchors.of(holder));
  return {
    ...engine,
    anchors,
    texts,
    states,
    anchor: (...declared: string[]) => anchors.set(holder, { declared, text: '' }),
    save: (files: Record<string, string>) => (writeFiles(root, files), states()),
    inbox: async () => (await engine.call('list_inbox')).results,
  };
}

const shop = () => scratchProject({ 'cart.py': total(), 'pay.py': CHECKOUT, 'notes.txt': 'One\n' });
const only = (symbol: string, state: string) => [expect.objectContaining({ symbol, state })];

test('finds the names in backticks, outside blocks of code', () => {
  const text = 'Use `Cart.total(items)`, `a/b.py:c`, not `npm run x`.\n```\n`inside`\n```\n`a::b`';
  expect(mentionsIn(text)).toEqual(['Cart.total', 'a/b.py:c', 'a::b']);
});

test('a note says when its code has changed, and is fresh again when the code is back', async () => {
  const { anchors, save, inbox, call, text } = await withNotes(shop());
  const request = { declared: [], text: 'Round `total` before `nothing` in `pay`.' };
  expect(await anchors.set(holder, request)).toEqual(only('cart.py:total', 'fresh'));

  const formatted = `# Sums.\n${total('sum( items )')}`;
  expect(await save({ 'cart.py': formatted })).toEqual(only('cart.py:total', 'fresh'));
  expect(await save({ 'cart.py': total('max(items)') })).toEqual(only('cart.py:total', 'changed'));
  expect(await anchors.set(holder, { declared: ['cart.py:total'], text: '' })).toEqual(
    only('cart.py:total', 'changed'),
  );
  const [{ item_id }] = await inbox();
  expect(await text('get_inbox_item', { item_id })).toContain('+    return max(items)');
  expect((await call('get_symbol_context', { symbol: 'total' })).memories).toHaveLength(1);
  expect(await text('get_impact', { symbol: 'checkout', direction: 'both' })).toContain(
    'Prices are in cents. [may be stale: cart.py:total has changed]',
  );

  expect(await save({ 'cart.py': total() })).toEqual(only('cart.py:total', 'fresh'));
  expect(await inbox()).toEqual([]);
});

test('a line that is far from the note leaves it fresh, and a change is told, also after a restart', async () => {
  const root = shop();
  const { anchor, save, inbox, close, home } = await withNotes(root);
  await anchor('total');
  const logging = (body) => total(body).replace('\n', '\n    log.info("summing")\n');
  expect(await save({ 'cart.py': logging() })).toEqual([
    { symbol: 'cart.py:total', state: 'fresh' },
  ]);
  expect(await inbox()).toEqual([]);
  await save({ 'cart.py': logging('sum(items) / 100') });
  await close();
  const { text } = await withNotes(root, { home });
  expect(await text('get_symbol_context', { symbol: 'total' })).toContain(
    'has changed] (`return sum(items) + checked` is now `return sum(items) / 100 + checked`)',
  );
});

test('a file in backticks is an anchor, if it is the one of its name and git does not ignore it', async () => {
  const config = 'name: shop\nretry:\n  limit: 3\n  pause: 1\ncolour: red\n';
  const files = {
    'app/[id]/page.ts': 'export {};',
    'deploy/app.yml': config,
    Dockerfile: 'FROM x',
  };
  const others = { 'a/util.py': '', 'b/util.py': '', '.gitignore': '*.log', 'run.log': 'x' };
  const root = scratchProject({ 'src/cart.py': total(), ...files, ...others });
  commitAll(root);
  const { anchors, texts, save } = await withNotes(root);
  const text =
    '`cart.py:2`, `app/[id]/page.ts`, `Dockerfile`, `util.py`, `run.log`, `../x.py`, `src/` and `app.yml` set `retry`.';
  texts.set('note', text);
  const symbols = (await anchors.set(holder, { declared: [], text })).map(({ symbol }) => symbol);
  expect(symbols).toEqual(['src/cart.py', 'app/[id]/page.ts', 'Dockerfile', 'deploy/app.yml']);
  const stateAfter = async (from, to) =>
    (await save({ 'deploy/app.yml': config.replace(from, to) })).at(-1).state;
  expect(await stateAfter('red', 'blue')).toBe('fresh');
  expect(await stateAfter('3', '5')).toBe('changed');
  expect(await stateAfter('  pause', 'pause')).toBe('changed');
});

test('the Inbox confirms, edits and retires a note, and undoes each', async () => {
  const { anchor, save, inbox, call, states, texts } = await withNotes(shop());
  await anchor('total');
  await save({ 'cart.py': total('max(items)') });

  for (const [action, after, text] of [
    ['confirm', only('cart.py:total', 'fresh'), 'Prices are in cents.'],
    ['edit', only('cart.py:total', 'fresh'), 'In euros.'],
    ['retire', only('cart.py:total', 'changed'), undefined],
  ]) {
    const [{ item_id }] = await inbox();
    await call('settle_inbox_item', { item_id, action, text: 'In euros.' });
    expect([await states(), texts.get('note'), await inbox()]).toEqual([after, text, []]);
    await call('undo_inbox_item', { item_id });
    expect(await states()).toEqual(only('cart.py:total', 'changed'));
    expect(texts.get('note')).toBe('Prices are in cents.');
  }
});

test('an anchor follows renames and moves, also those made while Cairn was off', async () => {
  const root = shop();
  const first = await withNotes(root);
  await first.anchor('total');
  const renamed = total(undefined, 'amount');
  expect(await first.save({ 'cart.py': renamed })).toEqual(only('cart.py:amount', 'fresh'));
  expect(await first.save({ 'cart.py': 'X = 1\n' })).toEqual(only('cart.py:amount', 'gone'));
  expect(await first.save({ 'sums.py': renamed })).toEqual(only('sums.py:amount', 'fresh'));
  await first.close();

  renameSync(join(root, 'sums.py'), join(root, 'money.py'));
  const second = await withNotes(root, { home: first.home });
  expect(await second.states()).toEqual(only('money.py:amount', 'fresh'));
});

test('a half-typed save is no deletion, and confirming lets go of what is gone', async () => {
  const { anchor, anchors, save } = await withNotes(shop());
  await anchor('total');
  expect(await save({ 'cart.py': 'def total(items\n' })).not.toEqual(only('cart.py:total', 'gone'));
  expect(await save({ 'cart.py': 'X = 1\n' })).toEqual(only('cart.py:total', 'gone'));
  expect(await anchors.confirm(holder)).toEqual([]);
  expect(await anchor('total')).toEqual([]);
});

test('files are anchors too, and an unknown name is refused or gone', async () => {
  const root = shop();
  const { anchor, anchors, save, states } = await withNotes(root);
  await expect(anchors.require('project', ['totl'])).rejects.toMatchObject({ code: 'not_found' });
  const statesOf = (list) => list.map(({ state }) => state).join(' ');
  expect(statesOf(await anchor('cart.py', 'notes.txt', 'later'))).toBe('fresh fresh gone');
  expect(statesOf(await save({ 'notes.txt': '\uFEFFOne\r\n' }))).toBe('fresh fresh gone');
  expect(statesOf(await save({ 'notes.txt': 'Two\n' }))).toBe('fresh changed gone');
  const grown = `${total()}\ndef later(): ...\n`;
  expect(statesOf(await save({ 'cart.py': grown }))).toBe('changed changed fresh');
  rmSync(join(root, 'notes.txt'));
  expect(statesOf(await states())).toBe('changed gone fresh');
});

test('after a branch switch, items wait in case it is undone', async () => {
  const root = shop();
  commitAll(root);
  git(root, 'switch', '--quiet', '--create', 'other');
  writeFiles(root, { 'cart.py': total('max(items)') });
  commitAll(root);
  git(root, 'switch', '--quiet', 'main');
  const waits = [];
  const after = (ms, action) => {
    if (ms === 300_000) waits.push(action);
    return systemClock.after(ms, action);
  };
  const { anchor, states, inbox } = await withNotes(root, { clock: { ...systemClock, after } });
  await anchor('total');

  git(root, 'switch', '--quiet', 'other');
  await expect.poll(states).toEqual(only('cart.py:total', 'changed'));
  expect(await inbox()).toEqual([]);
  waits.forEach((end) => end());
  expect(await inbox()).toHaveLength(1);
});

test('an old note starts from the code of its own time, and a worktree from its own code', async () => {
  const root = shop();
  commitAll(root);
  const clock = { ...systemClock, now: () => Date.now() + 30 * 86_400_000 };
  writeFiles(root, { 'cart.py': total('max(items)') });
  const { anchors, states, save } = await withNotes(root, { clock });
  expect(await anchors.set(holder, { declared: [], text: '`total`', asOf: Date.now() })).toEqual(
    only('cart.py:total', 'changed'),
  );

  const worktree = join(root, '../feature');
  git(root, 'worktree', 'add', '--quiet', worktree);
  writeFiles(worktree, { 'new.py': total('1', 'fee') });
  await anchors.set(holder, { declared: ['fee'], text: '', root: worktree });
  expect(await states()).toEqual(only('new.py:fee', 'fresh'));
  await save({ 'new.py': total('1', 'fee') });
  expect(await save({ 'new.py': total('2', 'fee') })).toEqual(only('new.py:fee', 'changed'));
});

test('a note on a field goes stale with that field alone', async () => {
  const cart = (limit: number, tax: number) =>
    `class Cart:\n    limit = ${limit}\n    tax = ${tax}\n`;
  const { anchor, save } = await withNotes(scratchProject({ 'cart.py': cart(1, 1) }));
  await anchor('Cart.limit');
  const [same] = await save({ 'cart.py': cart(1, 2) });
  const [changed] = await save({ 'cart.py': cart(2, 2) });
  expect([same.state, changed.state]).toEqual(['fresh', 'changed']);
});
