/** The FTS5 tokenizer that goes with `indexable`. It is the quickest one, and stems English. */
export const TOKENIZER = 'porter ascii';

/** The letter that begins each new word of a name. The plural in `URLs` begins none. */
const HUMP = /[A-Z](?:(?<=[a-z0-9].)|(?<=[A-Z].)(?=[a-rt-z]|s[a-z]))/g;
const NOT_ASCII = /[^\0-\x7f]/;
const FOREIGN_RUN = /[^\0-\x7f]+/g;
const FOREIGN_HUMP = /(\p{Ll})(?=\p{Lu})/gu;
const ACCENT = /[\u0300-\u036f]/g;
const NOT_IN_A_WORD = /[^\p{L}\p{N}\p{M}]/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/gu;
const WORD = /[a-z0-9\x80-\uffff]+/g;

/**
 * Rewrites text so that the tokenizer sees its words: `parseHTTPHeader` becomes three, accents go,
 * and each character of a script that is written without spaces stands alone.
 */
export function indexable(text: string): string {
  const split = text.replace(HUMP, ' $&');
  if (!NOT_ASCII.test(split)) return split;
  return split.replace(FOREIGN_HUMP, '$1 ').replace(FOREIGN_RUN, foldForeign);
}

/** The words of a name or a sentence, in lower case, as the index holds them before stemming. */
export function wordsOf(text: string): string[] {
  return indexable(text).toLowerCase().match(WORD) ?? [];
}

/** As `wordsOf`, but with their accents, which stemmers and lists of stop words need. */
export function writtenWordsOf(text: string): string[] {
  const split = text.replace(HUMP, ' $&');
  const spaced = NOT_ASCII.test(split)
    ? split.normalize('NFKC').replace(FOREIGN_HUMP, '$1 ').replace(FOREIGN_RUN, splitForeign)
    : split;
  return spaced.toLowerCase().match(WORD) ?? [];
}

export function withoutAccents(text: string): string {
  return text.normalize('NFKD').replace(ACCENT, '').normalize('NFC');
}

function foldForeign(run: string): string {
  return splitForeign(withoutAccents(run).toLowerCase());
}

function splitForeign(run: string): string {
  return run.replace(NOT_IN_A_WORD, ' ').replace(UNSPACED, ' $& ');
}
