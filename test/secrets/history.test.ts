import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MASK } from '../../main/platform/secrets';
import { committedProject, following } from '../history/support';
import { holdersOf, MARK, token } from './support';

const send = (key: string, retries = 1) =>
  `def send():\n    return post("${key}", ${retries})\n\n\ndef other():\n    return 0\n`;

async function project(key = 'none') {
  const followed = await following(committedProject({ 'a.py': send(key) }));
  const restore = async (step: number) => {
    const { episode_id } = (await followed.replay({ symbol: 'send' }))[step];
    return followed.call('restore_symbol', { symbol: 'send', episode_id, apply: true });
  };
  return { ...followed, restore, onDisk: () => readFileSync(join(followed.root, 'a.py'), 'utf8') };
}

test('a token that was pasted and taken out is not stored, and a restore says so', async () => {
  const { save, replay, restore, onDisk, home } = await project();
  await save(send(token()));
  await save(send('none'));
  expect((await replay({ symbol: 'send' }))[1].diff).toContain(`post("${MASK}", 1)`);
  expect(holdersOf(MARK, home.root)).toEqual([]);
  await expect(restore(1)).rejects.toMatchObject({ code: 'secret' });
  expect(onDisk()).toBe(send('none'));
});

test('a restore takes the credential from the file, also from a line that has changed', async () => {
  const { save, restore, onDisk } = await project();
  await save(send(token(), 2));
  await save(send(token(), 3));
  expect((await restore(1)).patch).toContain(`+    return post("${MASK}", 2)`);
  expect(onDisk()).toBe(send(token(), 2));
});

test('a restore takes the right one of two credentials, from a commit or a stash', async () => {
  const { save, git, restore, onDisk } = await project(token('committed'));
  await save(send(token('stashed')));
  await git('stash');
  await save(send(token('present')));
  expect(await restore(0)).toMatchObject({ applied: true });
  expect(onDisk()).toBe(send(token('committed')));
  await restore(1);
  expect(onDisk()).toBe(send(token('stashed')));
});

test('a credential in a comment is never filled in with another', async () => {
  const { save, restore } = await project();
  await save(send('a').replace(':\n', `:\n    # was ${token('old')}\n`));
  await save(send(token('new')));
  await expect(restore(1)).rejects.toMatchObject({ code: 'secret' });
});

test('after a restart, only what a save changes is a change, and a new credential is one', async () => {
  const first = await project();
  await first.save(send(token()));
  await first.close();
  const { save, told, history } = await following(first.root, { home: first.home });
  const cursor = history.cursor('project');
  await save(send(token()).replace('return 0', 'return 1'));
  await save(send(token('rotated')).replace('return 0', 'return 1'));
  expect(told(cursor)).toEqual([
    'working_tree: changed a.py:other',
    'working_tree: changed a.py:send',
  ]);
});
