import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { packageRoot } from '../native/package-root';

const PAGES = [
  'README.md',
  ...readdirSync(join(packageRoot, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const HAS_SCHEME = /^[a-z]+:/;

test.each(PAGES)('every link in %s leads to a file, and to a heading in it', (page) => {
  expect(brokenLinks(page, read(page))).toEqual([]);
});

test('a missing file, picture or heading is found, and code is passed over', () => {
  const text = '[a](gone.md) ![b](gone.png) [c](cli.md#gone) [d](cli.md#demo) `[e](code.md)`';
  expect(brokenLinks('docs/any.md', text)).toEqual(['gone.md', 'gone.png', 'cli.md#gone']);
});

function brokenLinks(page: string, text: string): string[] {
  const links = tokensIn(text, ['link', 'image']).map(({ href }) => href);
  return links.filter((link) => !HAS_SCHEME.test(link) && !resolves(page, link));
}

function resolves(page: string, link: string): boolean {
  const [file, anchor] = decodeURI(link).split('#');
  const target = file === '' ? page : join(dirname(page), file);
  if (!existsSync(join(packageRoot, target))) return false;
  return anchor === undefined || anchorsIn(read(target)).includes(anchor);
}

/** As GitHub makes them from headings. */
function anchorsIn(text: string): string[] {
  return tokensIn(text, ['heading']).map((heading) =>
    heading.text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function tokensIn(text: string, types: string[]) {
  const found = [];
  marked.walkTokens(marked.lexer(text), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

function read(path: string): string {
  return readFileSync(join(packageRoot, path), 'utf8');
}
