import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git } from '../../support/scratch';
import { QUEUE, repositoryOf, ROUNDING, STORE, teamAt } from './support';

const OPENING = 'The nightly export job must never run while';

async function sharing(files = {}) {
  const team = await teamAt(repositoryOf(files));
  const keep = async (text: string) => (await team.call('remember', { text })).id;
  const share = (promote: string, more = {}) => team.remember({ promote, ...more });
  return { ...team, keep, share };
}

test('a memory that opens like an entry does not replace it', async () => {
  const { keep, share, stored, call } = await sharing();
  const first = await share(await keep(`${OPENING} the backup holds its lock.`));
  const before = stored(first.path);
  const id = await keep(`${OPENING} a deploy is migrating.`);
  await expect(share(id)).rejects.toMatchObject({
    details: { candidates: [{ path: first.path }] },
  });
  const second = await share(id, { distinct: true });
  expect(second).toMatchObject({ action: 'created', name: `${first.name}-2` });
  expect(await share(id)).toMatchObject({ action: 'updated', path: second.path });
  expect(stored(first.path)).toBe(before);
  expect((await call('team_lint')).findings).toEqual([]);
});

test('a name that is only like an entry’s makes another entry', async () => {
  const { remember, stored } = await sharing();
  const { path } = await remember({ ...ROUNDING, name: 'c-build-flags' });
  const before = stored(path);
  await expect(remember({ ...QUEUE, name: 'c-build-flag' })).rejects.toThrow('c-build-flags');
  const names = [];
  for (const name of ['c#-build-flags', 'C++ build flags', '.c-build-flags', 'c#-build-flags']) {
    const fact = `Fact ${names.length}.`;
    names.push((await remember({ ...QUEUE, name, fact, distinct: true })).name);
  }
  const sharp = 'csharp-build-flags';
  expect(names).toEqual([sharp, 'cpp-build-flags', 'c-build-flags-2', sharp]);
  expect(stored(path)).toBe(before);
});

test('sharing again keeps the reasons, and spares a fact that a teammate has changed', async () => {
  const { keep, share, stored, call, root } = await sharing();
  const id = await keep('Mail retries wait 5 minutes.');
  const reasons = { why: QUEUE.why, how_to_apply: QUEUE.how_to_apply };
  const { path, body } = await share(id, { ...reasons, description: 'Mail backs off' });
  expect(await share(id)).toMatchObject({ path, body, description: 'Mail backs off' });

  await call('update_memory', { id, text: 'Mail retries wait 9 minutes.' });
  expect(await share(id, { why: 'Quotas.' })).toMatchObject({
    path,
    description: 'Mail retries wait 9 minutes.',
    body: body.replace('5', '9').replace(QUEUE.why, 'Quotas.'),
  });
  writeFileSync(join(root, STORE, path), stored(path).replaceAll('9 minutes', '9 minutes or more'));
  commitAll(root);
  await share(id).catch((error) => expect(error.code).toBe('ambiguous'));
  expect(stored(path)).toContain('9 minutes or more');
});

test('a preview shows all that is committed, which names no private memory', async () => {
  const { keep, share, root, status, text } = await sharing({ 'wiki/setup.md': '' });
  const secret = await keep('Layoffs come in March.');
  const id = await keep(
    `[[layoffs-come-in-march]] freezes deploys. See [[supports::${secret}|the layoffs]], ` +
      `\`${secret}\`, [layoffs](../layoffs.md) and wiki/setup.md.`,
  );
  const { preview } = await share(id, { dry_run: true });
  expect(await text('team_remember', { promote: id, dry_run: true })).toContain('+date: ');
  expect([status(), git(root, 'rev-list', '--count', 'HEAD')]).toEqual(['', '1']);

  await share(id);
  const commit = git(root, 'show', '--format=%B');
  expect(commit).not.toMatch(/layoffs/i);
  expect(commit).toContain('wiki/setup.md');
  const added = (diff: string) => diff.match(/^\+(?!\+\+).*/gm).sort();
  expect(added(preview.files.map(({ diff }) => diff).join(''))).toEqual(added(commit));
  expect(commit).toContain(preview.message);
});
