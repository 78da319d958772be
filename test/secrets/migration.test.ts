import { cpSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { blobIdOf, pack } from '../../main/history/store/packing';
import { connect } from '../../main/platform/database/connection';
import { MASK } from '../../main/platform/secrets';
import { following } from '../history/support';
import { moveRepository } from '../homes/moving';
import { shopRepository } from '../homes/shop';
import { scratchHome, writeFiles } from '../support/scratch';
import { holdersOf, MARK, token } from './support';

const tax = (extra = '') =>
  `def rate():\n    return fetch("${token()}")\n\n\ndef floor():\n    return 0${extra}\n`;
const NAME = `memory/connect-with-mysql-p${MARK}`;

/** A home of the last format that let credentials in, with one in each kind of store and backup. */
function leakyHome(root: string) {
  const home = scratchHome();
  cpSync(join(import.meta.dirname, '../homes/format-12'), home.root, { recursive: true });
  moveRepository(home.root, '/projects/shop', root);
  const database = connect(home.userDatabase);
  const run = (sql, ...values) => database.prepare(sql).run(...values);
  run('UPDATE history_episodes SET message = ? WHERE message IS NOT NULL', `Use ${token()}`);
  run('UPDATE history_versions SET source = ?', pack(tax()));
  run(
    "UPDATE history_files SET text = ?, blob = ? WHERE path = 'tax.py'",
    pack(tax()),
    blobIdOf(tax()),
  );
  run('UPDATE anchors SET source = ?', tax());
  run('UPDATE fleet_tasks SET title = ?', `Add refunds with ${token()}`);
  run("UPDATE plans SET plan = json_set(plan, '$.title', ?)", `Rates\npassword: "${MARK}"`);
  run('UPDATE brain_accesses SET path = ?', `${NAME}.md`);
  run("INSERT INTO notices VALUES (NULL, 'a', NULL, 'k', ?, '')", token().repeat(300));
  run('DELETE FROM notices');
  database.close();
  writeFiles(home.root, {
    [`brains/shop/${NAME}.md`]: `---\ncontains: [mysql, p${MARK}]\n---\n\nConnect with mysql -p${MARK}\n`,
    'brains/shop/memory/see.md': `See [[${NAME}]].\n`,
    'brains/shop/_meta/log.jsonl': `{"op":"memory_store","path":"${NAME}.md"}\n`,
    'logs/cairn.log.1': `${JSON.stringify({ message: `Alert:\n${token()}` })}\n`,
    'backups/fleet-shop.json': JSON.stringify({ title: token() }),
  });
  const held = ['cairn.db', 'brains', 'experience'];
  for (const name of held) {
    cpSync(join(home.root, name), join(home.backups, 'before-restore-1', name), {
      recursive: true,
    });
  }
  cpSync(home.userDatabase, home.rollingCopy);
  const archive = join(home.backups, 'cairn-1.tar.gz');
  create({ cwd: home.root, file: archive, gzip: true, sync: true }, held);
  utimesSync(archive, 1000, 1000);
  writeFiles(home.backups, { 'cairn-format-3.db': 'This is not a database.' });
  return { home, archive };
}

test('an older home is masked, with its backups, and keeps all else', async () => {
  const root = shopRepository();
  writeFiles(root, { 'tax.py': tax() });
  const { home, archive } = leakyHome(root);
  expect(holdersOf(MARK, home.root)).toContain(
    'backups/cairn-1.tar.gz: cairn.db: history_versions',
  );

  const { call, text, save, history } = await following(root, { home });
  expect(holdersOf(MARK, home.root)).toEqual([]);
  expect(readdirSync(home.backups)).toContain('cairn-format-12.db');
  expect(statSync(archive).mtimeMs).toBe(1_000_000);
  expect(await text('fleet_status')).toContain(`Add refunds with ${MASK}`);
  const link = /\[\[(.*)]]/.exec(await text('read_memory', { id: 'memory/see', repo_id: 'shop' }));
  expect(await text('read_memory', { id: link[1], repo_id: 'shop' })).toContain(`mysql -p${MASK}`);
  expect((await call('list_plans')).total).toBe(1);

  const afterEpisode = history.cursor('shop');
  await save(tax('.5'), 'tax.py');
  expect(history.changesOf({ repoId: 'shop', afterEpisode })).toMatchObject([
    { changes: [{ symbol_id: 'tax.py:floor' }] },
  ]);
});
