import { rootOf, wordsOf } from '../../../../search';
import { FILLER, isCommon } from './vocabulary';

/** One thing that a text speaks of: a word, an identifier, a path or a number. */
export interface Term {
  /** As written, in lower case. */
  text: string;
  /** Equal for the forms of one word. */
  root: string;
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

let segmenter: Intl.Segmenter | undefined;

/** In order, each once, without filler. */
export function termsOf(text: string): Term[] {
  const terms = new Map<string, Term>();
  const capitalised = new Set(text.slice(0, MAX_TEXT_LENGTH).match(CAPITALISED));
  for (const token of tokensOf(text)) {
    const term = termOf(token);
    term.isName ||= capitalised.has(token);
    const isFiller = FILLER.has(term.text) || PARTICLE.test(token);
    if (!isFiller && term.spellings.length > 0 && !terms.has(term.root)) terms.set(term.root, term);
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

export function termOf(token: string): Term {
  const text = token.toLowerCase();
  // `GitHub` is also written `github`, and a file is often named without its folders.
  const fileName = /[/\\]([^/\\]+\.\w+)$/.exec(token)?.[1] ?? '';
  const spellings = [token, text, fileName]
    .map((each) => wordsOf(each).slice(0, MAX_SPELLING_WORDS))
    .filter(({ length }) => length > 0);
  return {
    text,
    root: rootOf(text),
    spellings: [...new Map(spellings.map((each) => [each.join(' '), each])).values()],
    isCommon: isCommon(text) || /^(\d{1,3}|.)$/u.test(text),
    isIdentifier: IDENTIFIER.test(token),
    isName: NAME.test(token),
  };
}
