import { expect, test } from 'vitest';
import { wikilinksIn, withWikilinks } from '../../main/notes/wikilinks';
import { repositoryOf, ROUNDING, teamAt } from './team/support';

const CODE = [
  'if [[ -z "$x" ]]; then',
  'Use [[ $a == b* ]] or [[ -f setup.cfg ]] or [[ 1 -lt 2 ]].',
  'app/[[...slug]]/page.tsx and [[...rest]]',
  'src/routes/[[lang]]/+page.svelte, /[[lang]]/about and app/(shop)/[[id]]',
  'df[["a","b"]], df.loc[[0]], rows[[1]][[2]] and load()[[name]]',
  `Pass [["a", "b"]], [['a']] or [[1, 2]].`,
  'grep [[:alpha:]] and mark it [[nodiscard]]',
  'A footnote [[1]](#note), and `[[quoted]]`',
];

test.each(CODE)('no link: %s', (text) => {
  expect(wikilinksIn(text)).toEqual([]);
  expect(withWikilinks(text, () => 'x')).toBe(text);
});

test('links are read wherever prose has them', () => {
  const text = `[[a]][[b]], ([[c|C's]]), [[d]]/[[e]], 参见[[笔记]], [[ f ]], **[[supports::g.md]]**, [[2029-01]]`;
  const names = ['a', 'b', "c|C's", 'd', 'e', '笔记', ' f ', 'supports::g.md', '2029-01'];
  expect(wikilinksIn(text)).toEqual(names);
});

test('neither the brain nor team memory finds a broken link in code', async () => {
  const { call, remember } = await teamAt(repositoryOf());
  const text = CODE.join('\n');
  await call('remember', { text: `${text}\nSee [[nowhere]].` });
  const findings = JSON.stringify(await call('lint_brain'));
  expect(findings).toContain('nowhere');
  expect(findings).not.toMatch(/slug|alpha|nodiscard/);
  expect((await remember({ ...ROUNDING, fact: text })).body).toContain(text);
});
