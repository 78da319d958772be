import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { committed } from '../code/breaks/support';
import { testEngine } from '../support/engine';
import { commitAll, git, writeFiles } from '../support/scratch';

async function hookedShop() {
  const shop = await committed(`
    //- tax.py
    def rate(land):
        return 1
    //- cart.py
    import tax

    def total():
        return tax.rate('de')
  `);
  const hookOf =
    (engine) =>
    async (event: string, input = {}) => {
      const all = { event, agent: 'claude', session_id: 'one', ...input };
      return (await engine.registry.call('run_hook', all, { transport: 'http', cwd: shop.root }))
        .result.text;
    };
  const hook = hookOf(shop);
  const save = (path: string, from: string, to: string, input = {}) => {
    shop.edit(path, from, to);
    return hook('after-edit', { edits: [{ path, passages: [] }], ...input });
  };
  await hook('start');
  return { ...shop, hook, hookOf, save };
}

test('a break is told once, to the person at the end of the turn, and with the next prompt', async () => {
  const { hook, save } = await hookedShop();
  expect(await save('tax.py', 'land', 'land, year=1')).toBe('');
  expect(await save('tax.py', 'rate', 'share')).toContain(
    'rate was renamed to share: cart.py:4 (total)',
  );
  expect(await save('tax.py', 'return 1', 'return 2')).toBe('');
  expect(await hook('after-shell')).toBe('');
  expect(await hook('turn-end')).toMatch(/^Cairn: .*\n- rate was renamed/);
  expect(await hook('prompt')).toMatch(/Still broken.*cart\.py:4/s);
  expect(await hook('prompt')).toBe('');

  expect(await save('cart.py', 'rate', 'share')).toBe('');
  expect(await hook('turn-end')).toBe('');
  expect(await save('tax.py', 'share', 'part')).toContain('share was renamed to part');
});

test("a command's saves are its session's, and nobody else is told", async () => {
  const shop = await hookedShop();
  await shop.hook('start', { session_id: 'two' });
  shop.edit('tax.py', 'land', 'land, year');
  expect(await shop.hook('after-shell')).toContain('do not fit def rate(land, year): cart.py:4');
  expect(await shop.hook('after-shell', { session_id: 'two' })).toBe('');
  expect(await shop.hook('turn-end', { session_id: 'two' })).toBe('');
  const { episodes } = await shop.call('get_episode_replay', { symbol: 'rate' });
  expect(episodes.at(-1).agent_id).toBe('claude-one');
});

test("what the person broke before the turn is not the agent's", async () => {
  const shop = await hookedShop();
  shop.edit('tax.py', 'rate', 'share');
  await shop.hook('prompt');
  expect(await shop.hook('after-shell')).toBe('');
  expect(await shop.save('tax.py', 'return 1', 'return 2')).toBe('');
  expect(await shop.hook('turn-end')).toBe('');
});

test('a break outlasts a commit and a restart', async () => {
  const shop = await hookedShop();
  await shop.save('tax.py', 'rate', 'share');
  commitAll(shop.root);
  expect(await shop.hook('after-shell')).toBe('');
  await shop.close();
  const hook = shop.hookOf(await testEngine({ home: shop.home }));
  expect(await hook('after-shell')).toBe('');
  expect(await hook('turn-end')).toContain('rate was renamed to share');
});

test('half-typed code is judged once it parses, against the last version that did', async () => {
  const { save } = await hookedShop();
  expect(await save('tax.py', 'rate(land):', 'share(land')).toBe('');
  expect(await save('tax.py', '(land', '(land):')).toContain('rate was renamed to share');
});

test('a switch of branch, a rebase and a folder that vanishes raise no alarm', async () => {
  const shop = await hookedShop();
  const { root, hook } = shop;
  git(root, 'checkout', '--quiet', '-b', 'other');
  shop.edit('tax.py', 'rate', 'share');
  commitAll(root);
  git(root, 'checkout', '--quiet', 'main');
  writeFiles(root, { 'cart.py': "import tax\n\ntax.rate('fr')\n", 'notes.txt': 'main\n' });
  commitAll(root);
  await hook('prompt');
  git(root, 'checkout', '--quiet', 'other');
  // It has broken nothing here. That it will not merge is true.
  expect(await hook('after-shell')).toMatch(/^.*\nMerging with main.*\n.*cart\.py:3.*$/);

  writeFiles(root, { 'notes.txt': 'other\n' });
  commitAll(root);
  git(root, 'checkout', '--quiet', 'main');
  await hook('after-shell');
  expect(() => git(root, 'rebase', 'other')).toThrow();
  expect(await hook('after-shell')).toBe('');
  rmSync(root, { recursive: true });
  expect(await hook('turn-end')).toBe('');
});
