import { expect, test } from 'vitest';
import { indexedProject } from '../../support/engine';
import { writeFiles } from '../../support/scratch';
import { failureOf, idsOf } from '../graph/answers';
import { threeTopics } from './projects';

const BRIDGE = `import { billing1 } from '../billing/billing';\nexport function remind() { billing1(); }\n`;

/** The files of each community, by its label. */
async function groupsIn({ call }) {
  const groups = {};
  for (const { id, label } of (await call('list_communities')).results) {
    const { files } = await call('list_communities', { community: id });
    groups[label] = files
      .map(({ file_path }) => file_path)
      .filter((path) => path !== 'src/util.ts');
  }
  return groups;
}

test.each([
  ['its folders', false, 'src/mail/'],
  ['its largest files when it is flat', true, 'src/'],
])('a project is grouped despite a hub, and named after %s', async (_, flat, folder) => {
  const groups = await groupsIn(await indexedProject(threeTopics({ flat })));
  expect(Object.keys(groups)).toEqual(expect.arrayContaining(['billing', 'mail', 'stock']));
  const names = ['letter_a', 'letter_b', 'letter_c', 'mail'];
  expect(groups.mail).toEqual(names.map((name) => `${folder}${name}.ts`));
});

test.each([
  [
    ['auth', 'billing'],
    ['auth', 'billing'],
  ],
  [
    ['auth/a', 'auth/b', 'billing/a', 'billing/b'],
    ['auth', 'billing'],
  ],
])('in a small project, the close-knit files %j make the communities %j', async (names, labels) => {
  const files = {};
  for (const [index, name] of names.entries()) {
    const next = names[index + 1]?.replace('/', '.');
    const steps = Array.from({ length: 6 }, (_, n) => `def f${n}():\n    f${(n + 1) % 6}()\n`);
    const onward = next ? `from ${next} import f0 as onward\ndef last():\n    onward()\n` : '';
    files[`${name}.py`] = steps.join('') + onward;
  }
  expect(Object.keys(await groupsIn(await indexedProject(files)))).toEqual(labels);
});

test('a community has its size, cohesion, key symbols and links', async () => {
  const files = threeTopics();
  delete files['src/util.ts'];
  files['src/stock/stock.ts'] += BRIDGE;
  const { call, text } = await indexedProject(files);
  const { community } = await call('list_communities', { community: 'STOCK' });
  expect(community).toMatchObject({ id: 'src/stock', size: 22, file_count: 4 });
  expect(community.cohesion).toBeGreaterThan(0.7);
  expect(community.cohesion).toBeLessThan(1);
  expect(community.key_symbols[0].name).toMatch(/0$/);
  expect(community.links).toContainEqual({
    id: 'src/billing',
    label: 'billing',
    outgoing: 3,
    incoming: 0,
  });
  expect(await text('list_communities')).toMatch(
    /stock: 22 symbols, 4 files.*\n.*\n.*billing \(3\)/,
  );
  expect((await call('list_communities', { min_size: 100 })).total).toBe(0);
});

test('the answer does not depend on the order in which files were indexed', async () => {
  const files = threeTopics({ flat: true });
  const piecemeal = await indexedProject({});
  for (const [path, source] of Object.entries(files).reverse()) {
    writeFiles(piecemeal.root, { [path]: source });
    await piecemeal.call('index_directory', { path: piecemeal.root, wait: true });
  }
  const whole = await indexedProject(files);
  expect(await piecemeal.call('list_communities')).toEqual(await whole.call('list_communities'));
});

test('small edits change no id, label or membership, and are seen at once', async () => {
  const files = threeTopics();
  const project = await indexedProject(files);
  const before = await groupsIn(project);
  writeFiles(project.root, {
    'src/stock/stock.ts': files['src/stock/stock.ts'] + BRIDGE,
    'src/mail/letter_a.ts': files['src/mail/letter_a.ts'] + BRIDGE,
  });
  await project.call('index_directory', { path: project.root, wait: true });
  expect(await groupsIn(project)).toEqual(before);
  const { results } = await project.call('list_communities', { community: 'src/stock' });
  expect(idsOf(results)).toContain('src/stock/stock.ts:remind');
});

test('tests join the community that they use, without adding to its size', async () => {
  const source = await indexedProject(threeTopics());
  const cases = Array.from({ length: 200 }, (_, n) => `function check${n}() { mail0(); }`);
  const tested = await indexedProject({
    ...threeTopics(),
    'test/post.test.ts': `import { mail0 } from '../src/mail/mail';\n${cases.join('\n')}`,
  });
  expect(await tested.call('list_communities')).toEqual(await source.call('list_communities'));
  expect((await groupsIn(tested)).mail).toContain('test/post.test.ts');
});

test('folders of the same name get different labels', async () => {
  const files = {};
  for (const folder of ['a/core/db', 'plugin/core/db']) {
    files[`${folder}/one.py`] = 'from .two import two\ndef one():\n    two()\n';
    files[`${folder}/two.py`] = 'def two():\n    pass\n';
  }
  const groups = await groupsIn(await indexedProject(files));
  expect(Object.keys(groups)).toEqual(['core/db', 'plugin/core/db']);
});

test('members come in pages, and a large community stays short as text', async () => {
  const functions = Array.from({ length: 3000 }, (_, n) => `export function step${n}() {}\n`);
  const files = threeTopics();
  files['src/mail/letter_b.ts'] += functions.join('');
  const { call, text } = await indexedProject(files);
  const page = (input) => call('list_communities', { community: 'src/mail', ...input });
  const { results: all, total } = await page({ limit: 10_000 });
  expect(all).toHaveLength(total);
  expect((await page({ offset: 2, limit: 5 })).results).toEqual(all.slice(2, 7));
  const answer = await text('list_communities', { community: 'src/mail' });
  expect(answer).toContain(`of ${total}. For more, pass offset 40`);
  expect(answer.length).toBeLessThan(12_000);
});

test('an unknown community is refused with a suggestion', async () => {
  const { call } = await indexedProject(threeTopics());
  expect(await failureOf(call('list_communities', { community: 'biling' }))).toMatchObject({
    code: 'not_found',
    suggestions: ['billing'],
  });
});

test("a symbol's context names its community", async () => {
  const { call, text } = await indexedProject(threeTopics());
  await call('list_communities');
  const { community } = await call('get_symbol_context', { symbol: 'letter_a1' });
  expect(community).toMatchObject({ id: 'src/mail', label: 'mail' });
  expect(await text('get_symbol_context', { symbol: 'letter_a1' })).toContain('Community: mail');
});

test('a project with no code has no communities', async () => {
  const { call } = await indexedProject({ 'README.md': 'Nothing yet.' });
  expect(await call('list_communities')).toMatchObject({ results: [], total: 0 });
});
