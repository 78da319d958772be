import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MASK } from '../../main/platform/secrets';
import { committedProject, fold, following } from '../history/support';
import { writeFiles } from '../support/scratch';
import { holdersOf, MARK, token } from './support';

const TEXT = 'We decided that Zanzibarco pays late, so `fold` skips its invoices.';

test.each(['repo', 'global'])('forgetting for good leaves the words nowhere: %s', async (scope) => {
  const { call, save, home, root, registry, platform } = await following(committedProject());
  const transcript = `User: ${TEXT}`;
  const { proposed } = await call('end_session', { session_id: 's', transcript, scope });
  await call('settle_inbox_item', { item_id: proposed[0].item_id, action: 'accept' });
  const [{ id }] = (await call('recall', { query: 'Zanzibarco', session_id: 's' })).results;
  await call('forget', { id });
  await call('restore_memory', { id });
  const kept = await call('remember', {
    text: `Dunning is manual for all of our customers, see [[${id}]].`,
    scope,
  });
  const hook = {
    event: 'prompt',
    agent: 'claude',
    session_id: 's',
    prompt: 'Why does fold skip the late invoices?',
  };
  const { result } = await registry.call('run_hook', hook, { transport: 'http', cwd: root });
  expect(result.text).toContain('Zanzibarco');
  await save(fold(1));
  await call('list_inbox');
  await call('create_backup');
  cpSync(home.brains, join(home.rollingNotes, 'brains'), { recursive: true });
  platform.userDb.prepare('VACUUM INTO ?').run(home.rollingCopy);

  expect(await call('forget', { id, permanent: true })).toMatchObject({ not_erased_in: [] });
  expect(holdersOf('zanzibarco', home.root)).toEqual([]);
  expect(JSON.stringify(await call('read_memory', { id: kept.id }))).toContain('Dunning is manual');
  expect(holdersOf('Dunning is manual', home.backups).join()).toContain('.tar.gz');
});

test.each([
  ['forget', { permanent: true }],
  ['delete_experience', {}],
])('so does %s for a lesson', async (operation, input) => {
  const { call, home } = await following(committedProject());
  const record = (description, lesson) =>
    call('record_experience', {
      task_type: 'bug',
      outcome: 'failure',
      description,
      lessons: [lesson],
      anchors: ['fold'],
    });
  await record('Totals were short', 'Round the total once, after the tax.');
  const { id } = await record(
    'Zanzibarco was billed twice',
    'Skip the invoices of Zanzibarco in `fold`.',
  );
  await call('create_backup');
  await call(operation, { id, ...input });
  expect(holdersOf('zanzibarco', home.root)).toEqual([]);
  expect((await call('list_experiences')).results).toMatchObject([
    { description: 'Totals were short' },
  ]);
});

test('a credential written by hand stays in its note, and in no copy of it', async () => {
  const { call, text, home } = await following(committedProject());
  const [path, words] = ['brains/project/memory/mirror.md', `The mirror takes ${token()}.\n`];
  writeFiles(home.root, { [path]: words });
  expect(await text('recall', { query: 'mirror' })).toContain(MASK);
  await call('create_backup');
  expect(holdersOf(MARK, home.root)).toEqual([path]);

  const edit = call('update_memory', {
    id: 'memory/mirror',
    text: `The new mirror takes ${MASK}.`,
  });
  await expect(edit).rejects.toMatchObject({ code: 'secret' });
  expect(readFileSync(join(home.root, path), 'utf8')).toBe(words);
});
