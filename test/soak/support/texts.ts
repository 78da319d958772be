import type { Dice } from './plan';

/** Text that has broken some program: syntax of every layer that it passes through, and odd Unicode. */
export const WILD_TEXTS = [
  ...['', ' ', '\n', '\r\n', '\t', '\0', 'a\0b', '\ufeff', '\ud800', 'x\udc00', '\u202e', '\u2028'],
  ...['größe 値', '缓存', '😀', 'İ', 'ß', 'e\u0301', 'ﬃ'],
  ...['"', "'", '`', '``', '\\', 'a\\', '%', '_', '%zz', '$&', '$1', '${x}', '<b>', '&amp;'],
  ...['(', ')', '[', '[]', '[z-a]', '{', '{a,b}', '{1..9999999}', '*', '**', '?', '+', '!', '!(a)'],
  ...['.', '..', 'a/', 'a//b', 'a/../b', '.git', '.git/config', 'con', '~', ':', '::', 'a:', ':a'],
  ...['AND', 'a OR', 'NEAR(', '^a', 'text:', '-', '--help', '-n', '@', '@{', 'HEAD~99', ':(top'],
  ...['__proto__', 'constructor', 'toString', 'hasOwnProperty', 'null', 'undefined', 'true'],
  ...['0', '-1', '1e999', 'NaN', '9007199254740993', '0000-00-00', '2024-02-30', '275761-01-01'],
  ...['99999999999999d ago', '#', '# a', '---', '---\na: [\n---\n', '---\n- a\n---\nb', '```'],
  ...[
    '[[',
    '[[a]]',
    '[[a|',
    '&a *a',
    '<!--',
    '@@ -1 +1 @@',
    'diff --git a/a b/a\n--- a/a\n+++ b/a',
  ],
];

/** Plausible prose, for fields that take any text. */
export const SENTENCES = [
  'Exports run at 05:00.',
  'We decided to keep prices in cents, because `Cart.total` rounded twice.',
  'Fix the bug in `rate` that doubles the tax',
  'Never call `count` without an item. See [[prices]].',
  'Use pnpm, not npm.',
  'tax rate',
];

/** Repeated many times, each makes some careless regular expression take quadratic time or worse. */
export const PUMPS = [
  ...['a', 'A', 'aB', '1', ' ', '\n', ' \n', '\t', 'a ', 'a\n', '1 ', '1,', '1.', 'a.', 'a/', 'a-'],
  ...['a_', 'a:', 'a=', 'a@', '.', ',', '-', '*', '#', '`', '`a', '"', '(', '[', '[[', '[a](', '<'],
  ...['{', '>', '|', '\\', '!', '缓', 'and ', 'not ', 'step 1 ', '- a\n', '```\n', '---\n', '<!--'],
];

/** A few random cuts, copies and insertions. */
export function mutated(dice: Dice, sample: string) {
  let text = sample;
  for (let left = 1 + dice.below(4); left > 0; left--) {
    const at = dice.below(text.length + 1);
    const from = dice.below(sample.length);
    const piece = sample.slice(from, from + dice.below(30));
    const insert = dice.pick(['', piece, piece.repeat(dice.below(20)), dice.pick(WILD_TEXTS)]);
    text = text.slice(0, at) + insert + text.slice(at + dice.pick([0, 1, dice.below(20)]));
  }
  return text;
}
