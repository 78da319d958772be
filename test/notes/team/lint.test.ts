import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtPath } from '../../../main/platform/installation';
import { lint } from '../../../main/notes/sources/team/lint';
import { readSnapshot } from '../../../main/notes/sources/team/store/snapshot';
import { scratchProject, writeFiles } from '../../support/scratch';
import { entryFile, indexFile, inStore, STORE } from './support';

const PATH = 'gotchas/cache.md';
const ENTRY = entryFile('cache');
const CLEAN = { 'MEMORY.md': indexFile(PATH), [PATH]: ENTRY };

async function findingsIn(files: object, budget = 150) {
  const store = readSnapshot(scratchProject(files));
  return (await lint(store, budget)).map(({ code, path }) => `${code} ${path}`);
}

test.each([
  ['BUDGET MEMORY.md', { 'MEMORY.md': indexFile(PATH) + '\n'.repeat(145) }],
  ['DANGLING MEMORY.md', { 'MEMORY.md': indexFile(PATH, 'gotchas/lost.md') }],
  [`ORPHAN ${PATH}`, { 'MEMORY.md': indexFile() }],
  ['STRAY notes.md', { 'notes.md': 'Notes' }],
  ['STRAY drafts/', { 'drafts/one.md': 'Notes' }],
  [`FM_MISSING ${PATH}`, { [PATH]: 'Just text' }],
  [`FM_KEYS ${PATH}`, { [PATH]: ENTRY.replace('date:', 'tags: [a]\ndate:') }],
  [`FM_KEYS ${PATH}`, { [PATH]: ENTRY.replace('date:', '  by: me\ndate:') }],
  [`FM_KEYS ${PATH}`, { [PATH]: ENTRY.replace('date:', 'tags: [a,\ndate:') }],
  [`FM_NAME ${PATH}`, { [PATH]: entryFile('other') }],
  [`FM_TYPE ${PATH}`, { [PATH]: entryFile('cache', { type: 'decision' }) }],
  [`FM_TYPE ${PATH}`, { [PATH]: entryFile('cache', { type: 'user' }) }],
  [`FM_DATE ${PATH}`, { [PATH]: entryFile('cache', { date: '2029-02-30' }) }],
  [`FM_DATE ${PATH}`, { [PATH]: entryFile('cache', { date: '2029-13-01' }) }],
  [`WIKILINK ${PATH}`, { [PATH]: `${ENTRY}See [[nothing]].` }],
  [
    'NEAR_DUP gotchas/caches.md',
    { 'MEMORY.md': indexFile(PATH, 'gotchas/caches.md'), 'gotchas/caches.md': entryFile('caches') },
  ],
  [`SECRET ${PATH}`, { [PATH]: `${ENTRY}Use password=swordfish` }],
  [
    'CONFLICT MEMORY.md',
    { 'MEMORY.md': `<<<<<<< HEAD\n${indexFile(PATH)}=======\n>>>>>>> theirs\n` },
  ],
])('reports %s, and nothing else', async (finding, files) => {
  expect(await findingsIn({ ...CLEAN, ...files })).toEqual([finding]);
});

test.each([
  [
    'litter and a README',
    { '.gitkeep': '', 'Thumbs.db': '', 'README.md': 'Ours', 'gotchas/._cache.md': '' },
  ],
  ['an index that is exactly full', { 'MEMORY.md': indexFile(PATH) + '\n'.repeat(144) }],
  [
    'brackets in code',
    { [PATH]: `${ENTRY}[[cache]], \`[[ -f x ]]\`\n\`\`\`toml\n[[bin]]\n\`\`\`\n` },
  ],
  ['a description that is not strict YAML', { [PATH]: ENTRY.replace('About', '`Note`: see #4') }],
  ['a quoted date', { [PATH]: entryFile('cache', { date: '"2029-12-01"' }) }],
  ['a BOM and CRLF', { [PATH]: `\uFEFF${ENTRY.replaceAll('\n', '\r\n')}` }],
  ['UTF-16', { 'MEMORY.md': Buffer.from(`\uFEFF${indexFile(PATH)}`, 'utf16le') }],
])('a store with %s is clean', async (_, files) => {
  expect(await findingsIn({ ...CLEAN, ...files })).toEqual([]);
});

test('a store without an index has that one fault', async () => {
  expect(await findingsIn({ [PATH]: ENTRY })).toEqual(['FM_MISSING MEMORY.md']);
});

test('the command starts no engine, is silent when all is well, and exits with 0, 1 or 2', () => {
  const project = scratchProject({ ...inStore(CLEAN), 'src/main.py': '' });
  const env = { ...process.env, CAIRN_HOME: join(project, 'home') };
  const run = (...args: string[]) => {
    const options = { cwd: join(project, 'src'), env, encoding: 'utf8' } as const;
    return spawnSync(process.execPath, [builtPath('cli.js'), 'team', 'lint', ...args], options);
  };
  expect(run()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  writeFiles(project, { '.agents/ultrapowers.json': '{ "memory": ' });
  expect(run(join('..', STORE), '--budget', '5')).toMatchObject({
    status: 1,
    stdout: 'BUDGET MEMORY.md: 6 lines, over the budget of 5\n',
    stderr: expect.stringContaining('ultrapowers.json cannot be read'),
  });
  expect(run('--budget', 'many').status).toBe(2);
  expect(existsSync(env.CAIRN_HOME)).toBe(false);
});
