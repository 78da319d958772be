import { expect, test } from 'vitest';
import { testEngine } from '../support/engine';
import { eventsOf } from '../support/indexed';

/** An engine with two kinds of item: a lamp that can be switched off, and a blocking door. */
async function withKinds(options = {}) {
  const engine = await testEngine(options);
  const { inbox } = engine.platform;
  const lamps = { lit: true };
  inbox.define('lamp', {
    label: 'Lamp',
    describe: ({ data }) => ({
      blocks: [{ type: 'text', text: `In the ${data.room}` }],
      actions: [
        { id: 'off', label: 'Switch off', key: 'o' },
        { id: 'ask', label: 'Ask', key: 'a', prompt: { label: 'Question' } },
      ],
    }),
    async settle({ key }, { action }) {
      if (action === 'ask') return { message: 'Nobody knows.', staysOpen: true };
      lamps.lit = false;
      inbox.withdraw('lamp', key);
      return { message: 'It is off.', undo: { lit: true } };
    },
    undo: (_item, before) => void Object.assign(lamps, before),
  });
  inbox.define('door', {
    label: 'Door',
    blocking: true,
    describe: () => ({ blocks: [], actions: [{ id: 'open', label: 'Open', key: 'o' }] }),
    settle: () => ({ message: 'It is open.' }),
  });
  const postLamp = (title = 'A lamp is lit') =>
    inbox.post({ kind: 'lamp', key: 'hall', title, data: { room: 'hall' } });
  const titles = async (status = 'open') =>
    (await engine.call('list_inbox', { status })).results.map(({ title }) => title);
  return { ...engine, inbox, lamps, postLamp, titles };
}

test('a subject has one open item, and those that block an agent come first', async () => {
  const engine = await withKinds();
  const events = eventsOf(engine, 'inbox_changed');
  expect([engine.postLamp(), engine.postLamp(), engine.postLamp('Still lit')]).toEqual([1, 1, 1]);
  engine.inbox.post({ kind: 'door', key: 'front', title: 'Someone knocks' });
  expect(await engine.titles()).toEqual(['Someone knocks', 'Still lit']);
  engine.inbox.withdraw('door', 'front');
  expect(events.map(({ change }) => change)).toEqual(['posted', 'updated', 'posted', 'withdrawn']);
  expect((await engine.call('get_status')).inbox_open).toBe(1);
});

test('an item outlasts a restart, is settled once, and comes back when undone', async () => {
  const first = await withKinds();
  const item_id = first.postLamp();
  await first.close();
  const engine = await withKinds({ home: first.home });
  expect(await engine.text('get_inbox_item', { item_id })).toContain('In the hall');

  const settle = () => engine.call('settle_inbox_item', { item_id, action: 'off' });
  const both = await Promise.allSettled([settle(), settle()]);
  expect(both.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  await expect(settle()).rejects.toThrow('settled already');
  expect([engine.lamps.lit, await engine.titles()]).toEqual([false, []]);

  await engine.call('undo_inbox_item', { item_id });
  expect([engine.lamps.lit, await engine.titles()]).toEqual([true, ['A lamp is lit']]);
  expect(await engine.titles('settled')).toEqual([]);
});

test('a choice that is not offered, lacks its words or settles nothing leaves the item', async () => {
  const engine = await withKinds();
  const item_id = engine.postLamp();
  const settle = (choice) => engine.call('settle_inbox_item', { item_id, ...choice });
  await expect(settle({ action: 'smash' })).rejects.toHaveProperty(
    'fix',
    'Give "action" as one of: off, ask.',
  );
  await expect(settle({ action: 'ask', text: ' ' })).rejects.toThrow('needs words');
  expect(await settle({ action: 'ask', text: 'Why?' })).toMatchObject({ status: 'open' });
  await expect(engine.call('undo_inbox_item', { item_id })).rejects.toThrow('undone');
  expect(await engine.titles()).toEqual(['A lamp is lit']);
});

test('a choice on an item that has changed since it was shown does nothing', async () => {
  const { call, inbox, lamps, postLamp } = await withKinds();
  const item_id = postLamp();
  const { version } = await call('get_inbox_item', { item_id });
  inbox.post({ kind: 'lamp', key: 'hall', title: 'A lamp is lit', data: { room: 'nursery' } });
  const settle = (more = {}) => call('settle_inbox_item', { item_id, action: 'off', ...more });
  await expect(settle()).rejects.toThrow('has changed since it was shown');
  await call('get_inbox_item', { item_id });
  await expect(settle({ version })).rejects.toThrow('has changed since it was shown');
  expect(lamps.lit).toBe(true);
  expect((await settle()).status).toBe('settled');
});

test('every action is final, and says so, unless it gives an undo', async () => {
  const { call, inbox, postLamp } = await withKinds();
  const actionsOf = async (item_id) => (await call('get_inbox_item', { item_id })).actions;
  const door = inbox.post({ kind: 'door', key: 'front', title: 'Someone knocks' });
  expect((await actionsOf(door))[0].final).toBe('This cannot be undone.');
  expect((await actionsOf(postLamp()))[0].final).toBeUndefined();

  inbox.define('match', {
    label: 'Match',
    describe: () => ({ blocks: [], actions: [{ id: 'strike', label: 'Strike', key: 's' }] }),
    settle: () => ({ message: 'It is burnt.' }),
    undo() {},
  });
  const item_id = inbox.post({ kind: 'match', key: 'last', title: 'A match' });
  await expect(call('settle_inbox_item', { item_id, action: 'strike' })).rejects.toThrow(
    'neither asked nor gave an undo',
  );
});
