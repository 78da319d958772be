import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf, MAX_WORDS, wordCount } from '../../../main/notes/authoring/ingest/chunks';

const words = (count: number) => 'word '.repeat(count).trim();

test('splits at headings, but not inside code or after a heading with no text', () => {
  const text = '# Guide\n\n## Install\n\n```sh\n# a comment\n\nmake\n```\n\nUse\n---\nRun it.\n';
  expect(chunksOf(text)).toEqual([
    { headings: ['Guide', 'Install'], text: text.split('\n\nUse')[0] },
    { headings: ['Guide', 'Use'], text: 'Use\n---\n\nRun it.' },
  ]);
});

test('splits a long section at paragraphs, only once it passes 800 words', () => {
  const sizes = (...counts: number[]) =>
    chunksOf(counts.map(words).join('\n\n')).map(({ text }) => wordCount(text));
  expect(sizes(400, 400)).toEqual([800]);
  expect(sizes(400, 401, 10)).toEqual([400, 411]);
  expect(sizes(1700)).toEqual([800, 800, 100]);
});

test('loses no character of any text, and keeps every chunk within the limit', () => {
  const piece = fc.constantFrom(
    '# A\n',
    '\n\n',
    '```\n',
    'It ends. ',
    `${words(500)} `,
    '缓存😀'.repeat(3000),
  );
  const bare = (text: string) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
      const texts = chunksOf(pieces.join('')).map(({ text }) => text);
      expect(bare(texts.join('')) === bare(pieces.join(''))).toBe(true);
      expect(texts.every((text) => wordCount(text) <= MAX_WORDS && text.isWellFormed())).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});
