import { appendFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git, writeFiles } from '../../support/scratch';
import { QUEUE, repositoryOf, ROUNDING, STORE, TAX, teamAt } from '../team/support';

const OLD = '`round_tax` keeps 2 decimals of every amount.';
const NEW = '`round_tax` keeps 3 decimals of every amount.';
const [MEANWHILE, LATER] = [
  'Refunds are rounded in the same way.',
  'Yen amounts have no decimals.',
];

const lessonsOf = async (cairn, id) => (await cairn.call('get_experience', { id })).lessons;
const entryFile = (cairn, id) => join(cairn.root, STORE, id);
const SOURCES = {
  memory: {
    add: async (cairn) => (await cairn.call('remember', { text: OLD })).id,
    read: async (cairn, id) => (await cairn.call('read_memory', { id })).text,
    append: (cairn, id, append) => cairn.call('update_memory', { id, append }),
    replace: (cairn, id, text) => cairn.call('update_memory', { id, text }),
  },
  lesson: {
    add: async (cairn) => {
      const task = { task_type: 'bug', description: 'Mend the invoice totals', outcome: 'success' };
      return (await cairn.call('record_experience', { ...task, lessons: [OLD] })).id;
    },
    read: async (cairn, id) => (await lessonsOf(cairn, id)).join('\n'),
    append: async (cairn, id, line) =>
      cairn.call('correct_experience', { id, lessons: [...(await lessonsOf(cairn, id)), line] }),
    replace: (cairn, id, text) => cairn.call('correct_experience', { id, lessons: [text] }),
  },
  team: {
    add: async (cairn) => (await cairn.remember({ ...ROUNDING, fact: OLD })).path,
    read: async (cairn, id) => readFileSync(entryFile(cairn, id), 'utf8'),
    append: (cairn, id, line) => appendFileSync(entryFile(cairn, id), `${line}\n`),
    replace: (cairn, name, body) =>
      cairn.call('team_prune', { decisions: [{ name, action: 'refresh', body }] }),
  },
};

/** A note whose code has changed, and its item, opened as the window would. */
async function stale(add) {
  const cairn = await teamAt(repositoryOf());
  const id = await add(cairn);
  writeFiles(cairn.root, { 'tax.py': TAX.replace('2', '3') });
  await cairn.call('get_symbol_context', { symbol: 'round_tax' });
  const [{ item_id }] = (await cairn.call('list_inbox', { repo_id: cairn.root })).results;
  const { actions } = await cairn.call('get_inbox_item', { item_id });
  const { initial } = actions.find(({ id }) => id === 'edit').prompt;
  const settle = (action, more = {}) =>
    cairn.call('settle_inbox_item', { item_id, action, text: initial.replace(OLD, NEW), ...more });
  const restart = async () => (await cairn.close(), teamAt(cairn.root, { home: cairn.home }));
  return { cairn, id, item_id, initial, settle, restart };
}

describe.each(Object.entries(SOURCES))('a stale %s', (kind, { add, read, append, replace }) => {
  test('says what it is, and its title follows its text', async () => {
    const { cairn, id, item_id } = await stale(add);
    const item = () => cairn.call('get_inbox_item', { item_id });
    expect((await item()).label).toContain(`Stale ${kind}`);

    const text = `${LATER} See \`round_tax\`.`;
    if (kind !== 'team') await replace(cairn, id, text);
    else {
      const edited = (await read(cairn, id)).replace(ROUNDING.description, LATER);
      writeFiles(join(cairn.root, STORE), { [id]: edited });
      await cairn.call('get_team_memory');
    }
    expect((await item()).title).toContain(LATER);
    if (kind !== 'memory') return;
    expect((await cairn.call('browse_memory', { id })).inbox_item_id).toBe(item_id);
  });

  test('keeps what was written during an edit, and after it when that is undone', async () => {
    const { cairn, id, item_id, settle, restart } = await stale(add);
    const said = async (engine) => {
      const text = await read(engine, id);
      return [OLD, NEW, MEANWHILE, LATER].filter((line) => text.includes(line));
    };
    await append(cairn, id, MEANWHILE);
    expect((await settle('edit')).message).toContain('meanwhile is kept');
    expect(await said(cairn)).toEqual([NEW, MEANWHILE]);
    await append(cairn, id, LATER);
    const again = await restart();
    await again.call('undo_inbox_item', { item_id });
    expect(await said(again)).toEqual([OLD, MEANWHILE, LATER]);
  });

  test('is not saved or undone over a rewrite of the same line', async () => {
    const { cairn, id, item_id, initial, settle } = await stale(add);
    await settle('edit', { initial });
    await replace(cairn, id, `${LATER} See \`round_tax\`.`);
    await expect(cairn.call('undo_inbox_item', { item_id })).rejects.toThrow('rewritten since');
    expect(await read(cairn, id)).toContain(LATER);
  });

  test('comes back from retirement after a restart, as stale as it was', async () => {
    const { cairn, id, item_id, settle, restart } = await stale(add);
    const before = await read(cairn, id);
    await settle('retire');
    const again = await restart();
    const notes = () => again.text('get_symbol_context', { symbol: 'round_tax' });
    expect(await notes()).not.toContain(id);
    expect((await again.call('list_inbox')).total).toBe(0);
    await again.call('undo_inbox_item', { item_id });
    expect(await read(again, id)).toBe(before);
    expect(await notes()).toContain('may be stale');
    expect((await again.call('list_inbox')).total).toBe(1);
  });
});

test('an edit of a line that was rewritten meanwhile quotes it, and may then be saved', async () => {
  const { add, read, replace } = SOURCES.memory;
  const { cairn, id, initial, settle } = await stale(add);
  await replace(cairn, id, '`round_tax` keeps 2 or 4 decimals.');
  await expect(settle('edit', { initial })).rejects.toThrow(
    'It now says: `round_tax` keeps 2 or 4',
  );
  expect(await read(cairn, id)).toContain('2 or 4');
  await settle('edit', { initial });
  expect(await read(cairn, id)).toContain(NEW);
});

test('a retired entry comes back where its repository has moved to', async () => {
  const { cairn, id, item_id, settle } = await stale(SOURCES.team.add);
  await settle('retire');
  await cairn.close();
  renameSync(cairn.root, `${cairn.root}-moved`);
  const moved = await teamAt(`${cairn.root}-moved`, { home: cairn.home });
  await moved.call('undo_inbox_item', { item_id });
  expect(moved.stored(id)).toContain(OLD);
  expect(existsSync(cairn.root)).toBe(false);
});

test('a retired lesson is archived, and goes when its repository is forgotten', async () => {
  const { cairn, id, settle } = await stale(SOURCES.lesson.add);
  const archived = join(cairn.home.experience, 'experiences/archive', `${id}.json`);
  await settle('retire');
  expect(readFileSync(archived, 'utf8')).toContain(OLD);
  expect(await SOURCES.lesson.add(cairn)).not.toBe(id);
  await cairn.call('remove_repository', { repo_id: 'project', forget: true });
  expect(existsSync(archived)).toBe(false);
});

test("an entry's description and index line follow an edit, and all comes back on undo", async () => {
  const { cairn, id, item_id, settle } = await stale(async ({ remember }) => {
    const { path } = await remember({ ...ROUNDING, fact: OLD, title: 'Two decimals' });
    await remember({ ...QUEUE, fact: `Unlike [[${ROUNDING.name}]], this is about mail.` });
    return path;
  });
  const tree = () => git(cairn.root, 'rev-parse', 'HEAD^{tree}');
  let item = { item_id };
  const undo = async () => (item = await cairn.call('undo_inbox_item', { item_id: item.item_id }));
  const retire = () => settle('retire', { item_id: item.item_id });
  const before = tree();
  await settle('edit');
  for (const text of [cairn.stored(id), cairn.stored('MEMORY.md')]) {
    expect(text).toContain(NEW);
    expect(text).not.toMatch(/for each invoice line|Two decimals/);
  }
  await undo();
  expect(tree()).toBe(before);
  await retire();
  await undo();
  expect(tree()).toBe(before);

  await retire();
  await cairn.remember({ ...ROUNDING, fact: LATER });
  await expect(undo()).rejects.toThrow('written anew');
});
