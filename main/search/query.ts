import { isStopWord, wordSet } from './analyser/stop-words';
import { wordsOf } from './words';

/** What someone typed, read once. Nothing of it reaches FTS5 except as quoted words. */
export interface SearchQuery {
  /** The text to look for letter for letter. */
  literal: string;
  /** All its words, in order. */
  words: string[];
  /** What to rank by: each word once, without stop words. A term of two words is a phrase. */
  terms: string[];
  /** An identifier, a path or a quotation: only a match that has every term is one. */
  needsAll: boolean;
  isQuoted: boolean;
}

/** Longer queries are cut, because each term costs a pass over the index. */
const MAX_WORDS = 64;
const MAX_TERMS = 24;

const QUOTED = /^(["'`])(.+)\1$/s;
const ONE_CHARACTER = /^[^\0-\x7f]$/u;
/** Stop words in prose, but they tell `beforeEach` from `afterAll`. */
const IN_NAMES = wordSet(`above after again all already always another any around back before below
  between both down each else every few many more most never no now off once one only other out over
  own per same since some under until up within without`);

export function readQuery(typed: string): SearchQuery {
  const text = typed.trim();
  const quoted = QUOTED.exec(text)?.[2];
  const literal = quoted ?? text;
  const words = wordsOf(literal).slice(0, MAX_WORDS);

  const paired = withPairedCharacters(words);
  const isUnspacedProse = words.filter((word) => ONE_CHARACTER.test(word)).length > 2;
  const isQuoted = quoted !== undefined;
  const needsAll = isQuoted || (!/\s/.test(text) && !isUnspacedProse);
  const telling = needsAll
    ? paired
    : paired.filter((term) => !isStopWord(term) || IN_NAMES.has(term));
  const terms = [...new Set(telling.length > 0 ? telling : paired)].slice(0, MAX_TERMS);
  return { literal, words, terms, needsAll, isQuoted };
}

/** These words, next to each other. */
export function phrase(words: string | readonly string[]): string {
  return `"${[words].flat().join(' ').replaceAll('"', '""')}"`;
}

export function anyOf(terms: readonly string[]): string {
  return `(${terms.map(phrase).join(' OR ')})`;
}

export function allOf(terms: readonly string[]): string {
  return `(${terms.map(phrase).join(' AND ')})`;
}

/** In a script without spaces one character says little, and most words have two. */
function withPairedCharacters(words: string[]): string[] {
  const isCharacter = (index: number): boolean => ONE_CHARACTER.test(words[index] ?? '');
  return words.flatMap((word, index) => {
    if (!isCharacter(index)) return word;
    if (isCharacter(index + 1)) return `${word} ${words[index + 1]}`;
    return isCharacter(index - 1) ? [] : word;
  });
}
