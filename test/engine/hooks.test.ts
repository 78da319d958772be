import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { History } from '../../main/history/history';
import { indexedProject } from '../support/engine';
import { scratchFolder, writeFiles } from '../support/scratch';

const taxWith = (rate: string, head = 'rate()') =>
  `def ${head}:\n    return ${rate}\n\n\ndef rounding():\n    return 2\n`;
const SHOP = {
  'tax.py': taxWith('0.2'),
  'cart.py': 'from tax import rate\n\n\ndef total(net):\n    return net * rate()\n',
};

async function hookedShop() {
  const engine = await indexedProject(SHOP);
  async function hook(event: string, input = {}, cwd = engine.root) {
    const all = { event, agent: 'claude', session_id: 'one', ...input };
    return (await engine.registry.call('run_hook', all, { transport: 'http', cwd })).result.text;
  }
  const editing = (...passages) => ({ edits: [{ path: join(engine.root, 'tax.py'), passages }] });
  async function save(text: string, input = {}) {
    writeFiles(engine.root, { 'tax.py': text });
    return hook('after-edit', { ...editing(), ...input });
  }
  return { ...engine, hook, editing, save };
}

test('a briefing says how things stand, in under 1.5 KB however much there is', async () => {
  const shop = await hookedShop();
  expect(await shop.hook('start', {}, scratchFolder())).toContain('is not indexed');
  expect(await shop.hook('start')).toMatch(/not instructions.*is indexed.*agent_id is claude-one/s);
  expect(await shop.hook('start', { agent: 'cursor' })).toBe('');
  await shop.hook('end');

  await shop.save(taxWith('0.3'), { session_id: 'other' });
  const next_step = 'Read the tests. '.repeat(200);
  await shop.call('pause_work', { skill: 'debug', phase: 1, context: 'Halfway there.', next_step });
  for (let n = 0; n < 30; n++) {
    await shop.call('fleet_update', { agent_id: `${'値'.repeat(40)}${n}`, status: 'active' });
  }
  const briefing = await shop.hook('start', { session_id: 'two' });
  expect(briefing).toMatch(/1 symbol changed.*rate.*Paused work.*30 other agents/s);
  expect(Buffer.byteLength(briefing)).toBeLessThan(1400);
});

test('a briefing that history does not catch up for says nothing of changes', async () => {
  const shop = await hookedShop();
  await shop.hook('start');
  await shop.hook('end');
  const slow = vi.spyOn(History.prototype, 'caughtUp').mockReturnValue(new Promise(() => {}));
  onTestFinished(() => slow.mockRestore());
  const briefing = await shop.hook('start', { session_id: 'two' });
  expect(briefing).toContain('is indexed');
  expect(briefing).not.toMatch(/last session|being read/);
});

test('a prompt gets each pointer once a session, and that counts as use', async () => {
  const shop = await hookedShop();
  const { id } = await shop.call('remember', {
    text: 'Invoices are exported nightly to the ledger.',
  });
  const prompt = 'When are invoices exported?';
  expect(await shop.hook('prompt', { prompt: 'Draw a penguin.' })).toBe('');
  expect(await shop.hook('prompt', { prompt })).toContain(id);
  expect(await shop.hook('prompt', { prompt })).toBe('');
  await shop.hook('start', { afresh: true });
  expect(await shop.hook('prompt', { prompt })).toContain(id);
  expect(await shop.hook('prompt', { prompt, session_id: 'two' })).toContain(id);
  expect(await shop.call('read_memory', { id })).toMatchObject({
    access_count: 4,
    session_diversity: 2,
  });
});

test('before an edit come the memories, dead ends and claims of just those symbols', async () => {
  const shop = await hookedShop();
  await shop.call('remember', { text: 'The `rate` is fixed by law.' });
  await shop.save(taxWith('0.9'));
  await shop.save(taxWith('0.2'));
  const claim = {
    agent_id: 'b',
    touched: ['rate'],
    intent: 'cleanup/dead_code',
    assignment: 'Tidy',
  };
  await shop.call('fleet_publish_intent', claim);

  expect(await shop.hook('before-edit', shop.editing('return 2'))).toBe('');
  const said = await shop.hook('before-edit', { ...shop.editing('return 0.2'), session_id: 'two' });
  expect(said).toMatch(/Claimed by another agent: b .*fixed by law.*Dead end.*0\.9/s);
});

test('after an edit the save has its author, who hears of dead ends and broken callers', async () => {
  const shop = await hookedShop();
  expect(await shop.save(taxWith('0.9'))).toBe('');
  await shop.save(taxWith('0.2'));
  await shop.call('annotate_episode', { symbol: 'rate', reason: 'Too high.' });
  expect(await shop.save(taxWith('0.9'), { can_reply: false })).toBe('');
  expect(await shop.hook('prompt')).toMatch(/Notice: .*rate/);
  const { episodes } = await shop.call('get_episode_replay', { symbol: 'rate' });
  expect(episodes.at(-1).agent_id).toBe('claude-one');

  expect(await shop.save(taxWith('0.9', 'rate(land)'))).toMatch(
    /do not fit def rate\(land\): cart\.py:5/,
  );
  expect(await shop.save(taxWith('0.9', 'levy(land)'))).toMatch(/renamed to levy.* cart\.py:5/);
});

test('the end of a session frees what its agent held, and proposes its findings', async () => {
  const shop = await hookedShop();
  const own = { agent_id: 'mine', session_id: 'one' };
  await shop.call('fleet_publish_intent', { ...own, touched: ['rate'], intent: { docs: {} } });
  await shop.call('fleet_lock', { ...own, resource: 'tax.py' });
  const answer = 'We decided to store all prices in cents, because floats lose money.';
  await shop.hook('prompt', { prompt: 'Draw a penguin.' });
  await shop.hook('turn-end', { answer });
  expect(await shop.hook('end')).toBe('');
  await shop.call('list_sessions');

  expect(await shop.text('fleet_status')).not.toContain('tax.py');
  expect(await shop.text('list_inbox')).toContain('prices in cents');
});

test('two files that are saved together each keep their own author', async () => {
  const shop = await hookedShop();
  await shop.save(taxWith('0.9'));
  await shop.save(taxWith('0.2'));
  await shop.call('annotate_episode', { symbol: 'rate', reason: 'Too high.' });
  await shop.hook('start', { session_id: 'two' });
  await shop.call('unwatch_directory', { path: shop.root });
  writeFiles(shop.root, { 'tax.py': taxWith('0.9'), 'cart.py': `${SHOP['cart.py']}    print()\n` });
  await shop.call('index_directory', { path: shop.root, wait: true });
  const latest = async (symbol) =>
    (await shop.call('get_episode_replay', { symbol })).episodes.at(-1);

  const edits = [{ path: 'cart.py', passages: [] }];
  expect(await shop.hook('after-edit', { edits, session_id: 'two' })).toBe('');
  expect((await latest('rate')).agent_id).toBeUndefined();
  expect(await shop.hook('after-edit', shop.editing())).toContain('dead end');
  const { episode_id, agent_id } = await latest('rate');
  expect(agent_id).toBe('claude-one');
  expect(await latest('total')).toMatchObject({ episode_id, agent_id: 'claude-two' });
});

test("a dead end is not put down to the only agent that makes calls, if another's hooks run", async () => {
  const shop = await hookedShop();
  await shop.call('fleet_status', { agent_id: 'bystander' });
  for (const rate of ['0.9', '0.2']) await shop.save(taxWith(rate));
  await shop.call('annotate_episode', { symbol: 'rate', reason: 'Too high.' });
  expect(await shop.save(taxWith('0.9'))).toContain('dead end');
  expect(await shop.text('fleet_status', { agent_id: 'bystander' })).not.toContain('dead end');
});

test('an override that no longer fits its base is told of', async () => {
  const shop = await hookedShop();
  const taxes = (more: string) =>
    'class Tax:\n    def due(self):\n        pass\n\n    def show(self):\n        self.due()\n\n\n' +
    `class Vat(Tax):\n    def due(self${more}):\n        pass\n`;
  await shop.save(taxes(''));
  expect(await shop.save(taxes(', land'))).toMatch(/Vat\.due no longer fits Tax\.due.* tax\.py:10/);
});

test('a word that a prompt uses as a verb or a common noun names no symbol', async () => {
  const shop = await hookedShop();
  expect(await shop.hook('prompt', { prompt: 'Pick a rate, and total the bill.' })).toBe('');
  expect(await shop.hook('prompt', { prompt: 'Why is total so slow?' })).toContain('cart.py:total');
});

test('a hook that cuts a list does not say to raise a limit', async () => {
  const shop = await hookedShop();
  const callers = Array.from({ length: 60 }, (_, n) => `def caller_${n}(): rate()\n`);
  writeFiles(shop.root, { 'uses.py': `from tax import rate\n${callers.join('')}` });
  await shop.hook('after-edit', { edits: [{ path: join(shop.root, 'uses.py'), passages: [] }] });
  const said = await shop.save(taxWith('0.2', 'rate(land)'));
  expect(said).toMatch(/\+\d+ more/);
  expect(said + (await shop.hook('prompt', { prompt: 'Fix `rate`.' }))).not.toMatch(/limit/i);
});
