import { expect, test } from 'vitest';
import {
  editMarkdown,
  editMarkdownBytes,
  readFrontMatter,
  writeFrontMatter,
} from '../../main/platform/front-matter';

const NOTE =
  '---\n# Mine\nTier:   working # for now\ntags:\n  - a\n  - b\nttl:\nx: "1"\n---\n\nCafé\n';

test('a BOM, CRLF and a bare date read as the clean file does', () => {
  expect(readFrontMatter('\uFEFF---\r\ntitle: 2031-04-09\r\n---\r\n\r\nText\r\n')).toEqual({
    fields: { title: '2031-04-09' },
    raw: 'title: 2031-04-09',
    body: 'Text\n',
  });
});

test.each([
  ['---\ntype: gotcha\ntags: [a,\ntier: semantic\n---\nText', { type: 'gotcha', tier: 'semantic' }],
  ['---\ntype: gotcha\nText', {}],
  ['---\n- a list\n---\nText', {}],
  ['---\na: &a [*a]\n---\nText', {}],
])('broken front matter gives a warning, and is never rewritten: %j', (text, fields) => {
  expect(readFrontMatter(text)).toMatchObject({ fields, warning: expect.any(String) });
  expect(readFrontMatter(text).body).toContain('Text');
  expect(() => editMarkdown(text, { fields: { tier: 'working' } })).toThrow(/front matter/);
  expect(editMarkdown(text, { append: 'More' })).toBe(`${text}\nMore\n`);
});

test.each(['---\r\n\r\n---\rmore: *base\r\n---\r\nText', '---\rtier: working\n---\nText'])(
  'front matter with a stray CR is read, and never rewritten: %j',
  (text) => {
    expect(readFrontMatter(text).body).toContain('Text');
    expect(() => editMarkdown(text, { fields: { tier: 'episodic' } })).toThrow('line end');
  },
);

test.each([
  [{ tier: 'episodic' }, NOTE.replace('  working', 'episodic')],
  [{ tags: ['c'] }, NOTE.replace('\n  - a\n  - b', ' [c]')],
  [{ tags: undefined }, NOTE.replace('tags:\n  - a\n  - b\n', '')],
  [{ ttl: 3 }, NOTE.replace('ttl:', 'ttl: 3')],
  [{ pinned: true, x: '1' }, NOTE.replace('"1"\n', '"1"\npinned: true\n')],
])('changing %j keeps all else', (fields, expected) => {
  const forWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect(editMarkdown(NOTE, { fields })).toBe(expected);
  expect(editMarkdown(forWindows(NOTE), { fields })).toBe(forWindows(expected));
  const withCr = (text) => text.replaceAll('\n', '\r');
  expect(editMarkdown(withCr(NOTE), { fields })).toBe(withCr(expected));
});

test.each([
  ['utf8', '\uFEFF'],
  ['utf16le', '\uFEFF'],
] as const)('a file in %s stays so', (encoding, bom) => {
  const edited = editMarkdownBytes(Buffer.from(bom + NOTE, encoding), { append: 'Thé' });
  expect(edited.toString(encoding)).toBe(`${bom}${NOTE}Thé\n`);
});

test('text that looks like YAML stays text', () => {
  const fields = { title: 'a: b\n---\nc: d', tags: ['x, y', '#z', 'no', '1'] };
  const body = '---\nkey: value\n---\n';
  expect(readFrontMatter(writeFrontMatter(fields, body))).toMatchObject({ fields, body });
  expect(readFrontMatter(editMarkdown('Text\n', { fields }))).toMatchObject({ fields });
});
