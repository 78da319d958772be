import { writtenWordsOf } from '../words';
import { stemOf } from './stems';
import { isCommon, isStopWord, languageOf, type Language } from './stop-words';

/** One thing that a text speaks of: a word, an identifier, a path or a number. */
export interface Term {
  /** As written, in lower case. */
  text: string;
  /** Equal for the forms of one word. */
  stem: string;
  /** Runs of words, any of which stands for it. */
  spellings: string[][];
  isCommon: boolean;
  /** Shaped like a name from code, which nobody writes by chance. */
  isIdentifier: boolean;
  /** An acronym, a code such as `v1`, or a word with a capital inside a sentence. */
  isName: boolean;
}

/** A pasted log says what it is about early, and each term costs a look-up. */
const MAX_TEXT_LENGTH = 4000;
/** A phrase costs its length times the places of its words. */
const MAX_SPELLING_WORDS = 12;
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:(?:[-_./\\:@]+)[\p{L}\p{N}\p{M}]+)*/gu;
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+)/u;
const PARTICLE = /^\p{sc=Hiragana}{1,3}$/u;
const IDENTIFIER = /\p{L}[_./]+\p{L}\p{L}|\p{Ll}\p{Lu}/u;
const NAME = /^\p{Lu}{2,}$|^\p{L}+-?\d/u;
const CAPITALISED = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;

const FOREIGN_SCRIPT = /[^\0-\u024f\u2000-\u206f]{3}/;

let segmenter: Intl.Segmenter | undefined;

/** In order, each once, without stop words. */
export function termsOf(text: string): Term[] {
  const terms = new Map<string, Term>();
  const capitalised = new Set(text.slice(0, MAX_TEXT_LENGTH).match(CAPITALISED));
  const tokens = tokensOf(text);
  const language = languageOf(tokens.map((token) => token.toLowerCase()));
  for (const token of tokens) {
    const term = termOf(token, language);
    term.isName ||= capitalised.has(token);
    const isEmpty = isStopWord(term.text, language) || PARTICLE.test(token);
    if (!isEmpty && term.spellings.length > 0 && !terms.has(term.stem)) terms.set(term.stem, term);
  }
  return [...terms.values()];
}

/** Words as a reader would count them, also in a script without spaces. */
export function tokensOf(text: string): string[] {
  const runs = text.slice(0, MAX_TEXT_LENGTH).normalize().split(UNSPACED);
  return runs.flatMap((run, index) => {
    if (index % 2 === 0) return run.match(TOKEN) ?? [];
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    return Array.from(segmenter.segment(run), ({ segment }) => segment);
  });
}

export function termOf(token: string, language?: Language): Term {
  const text = token.toLowerCase();
  // `GitHub` is also written `github`, and a file is often named without its folders.
  const fileName = /[/\\]([^/\\]+\.\w+)$/.exec(token)?.[1] ?? '';
  const spellings = [token, text, fileName]
    .map((each) => writtenWordsOf(each).slice(0, MAX_SPELLING_WORDS))
    .filter(({ length }) => length > 0);
  return {
    text,
    stem: stemOf(text),
    spellings: [...new Map(spellings.map((each) => [each.join(' '), each])).values()],
    isCommon: isCommon(text, language) || /^(\d{1,3}|.)$/u.test(text),
    isIdentifier: IDENTIFIER.test(token),
    isName: NAME.test(token),
  };
}

/** The stems of a text's words, without stop words. A name from code is several words. */
export function contentStemsOf(text: string): string[] {
  const words = writtenWordsOf(text);
  const language = languageOf(words);
  return words.filter((word) => !isStopWord(word, language)).map(stemOf);
}

/** The share of `terms` that a text has, in some form. */
export function shareIn(text: string, terms: readonly Term[]): number {
  const stems = ` ${writtenWordsOf(text).map(stemOf).join(' ')} `;
  const isThere = (words: string[]): boolean => stems.includes(` ${words.map(stemOf).join(' ')} `);
  return terms.filter(({ spellings }) => spellings.some(isThere)).length / (terms.length || 1);
}

/** As far as can be told. To a model of English, any two texts in one other language are alike. */
export function isEnglish(text: string): boolean {
  const start = text.slice(0, 400);
  return (
    !FOREIGN_SCRIPT.test(start) && (languageOf(writtenWordsOf(start)) ?? 'english') === 'english'
  );
}
