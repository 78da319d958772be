import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languages } from '../../main/code/languages';
import { grammarFor, languageName } from '../../renderer/code/grammars';
import { highlight } from '../../renderer/code/highlight';
import { dedented, withLinks } from '../../renderer/code/source-lines';

const textOf = (lines) => lines.map((line) => line.map(({ text }) => text).join('')).join('\n');

test('highlighting gives back exactly the text that it was given', () => {
  const pieces = ['<span class="x">', '</span>', '&amp;', '&', ';', '"', "'", '`${', '}', '\n'];
  const words = ['def f', 'class A', '/*', '*/', '#', '"""', '<b a={1}>', 'é', ' '];
  const source = fc.array(fc.constantFrom(...pieces, ...words)).map((parts) => parts.join(''));
  const path = fc.constantFrom('a.ts', 'a.tsx', 'a.py', 'a.unknown');
  fc.assert(
    fc.property(source, path, (text, file) => {
      expect(textOf(highlight(text, file))).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a string keeps its colour across lines, and CRLF reads as LF', () => {
  expect(highlight('"""one\r\ntwo"""\r\npass', 'a.py')).toEqual([
    [{ text: '"""one', role: 'string' }],
    [{ text: 'two"""', role: 'string' }],
    [{ text: 'pass', role: 'keyword' }],
  ]);
});

test('only a whole name in code becomes a link, and only when it has one target', () => {
  const [line] = highlight('save(autosave, load(), "save") # save', 'a.py');
  const link = (name, href) => ({ name, href, possible: false });
  const tokens = withLinks(line, [link('save', '#1'), link('load', '#2'), link('load', '#3')]);
  expect(tokens.filter((token) => token.link).map(({ text }) => text)).toEqual(['save']);
  expect(textOf([tokens])).toBe(textOf([line]));
});

test('a variable that is named after the call beside it is no link', () => {
  const [line] = highlight('const total = cart.total() + RATE;', 'a.ts');
  const links = ['total', 'RATE'].map((name) => ({ name, href: '#', possible: false }));
  const marked = withLinks(line, links).map(({ text, link }) => (link ? `[${text}]` : text));
  expect(marked.join('')).toBe('const total = cart.[total]() + [RATE];');
});

test('shared indentation goes, and no other', () => {
  expect(dedented('    def f():\n\n        pass')).toBe('def f():\n\n    pass');
  expect(dedented('\ta\n    b')).toBe('\ta\n    b');
});

test('every language that Cairn indexes is highlighted, and named as its description names it', () => {
  const sources = languages.filter(({ isManifest }) => !isManifest);
  const extensions = sources.flatMap((language) => language.extensions);
  expect(extensions.filter((extension) => !grammarFor(`a${extension}`, ''))).toEqual([]);
  expect(sources.map(({ id }) => languageName(id))).toEqual(sources.map(({ title }) => title));
});
