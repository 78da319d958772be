import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { withoutAccents } from '../words';

/** Languages that a word alone does not give away, as they share the Latin script with English. */
const BY_LANGUAGE = { dutch, french, german, italian, portuguese, spanish };

export type LatinLanguage = keyof typeof BY_LANGUAGE;
export const LATIN_LANGUAGES = Object.keys(BY_LANGUAGE) as LatinLanguage[];

/** The stemmer strips more from a word without its article than from one with it. */
const ARABIC_ARTICLE = /^(?:[وفبك]?ال|[وف]?لل)(?=..)/;
const MAX_WORD_LENGTH = 40;
const MAX_CACHED = 50_000;

const cache = new Map<string, string>();

/** Equal for the forms of one word, which must be in lower case. Its script picks the stemmer. */
export function stemOf(word: string): string {
  let stem = cache.get(word);
  if (stem === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(word, (stem = word.length > MAX_WORD_LENGTH ? word : byScript(word)));
  }
  return stem;
}

/** It carries the language's name, so that it meets no English word by chance. */
export function stemIn(language: LatinLanguage, word: string): string {
  return `${language}:${BY_LANGUAGE[language](word.slice(0, MAX_WORD_LENGTH))}`;
}

/** What all forms of a word begin with, for a search by letters: `retr` for `retries`. */
export function stemPrefixOf(word: string): string {
  const stem = stemOf(word);
  if (stem !== word && stem.endsWith('i')) return word.slice(0, stem.length - 1);
  let length = 0;
  while (length < stem.length && stem[length] === word[length]) length++;
  return length < 3 ? word : word.slice(0, length);
}

function byScript(word: string): string {
  if (/\p{sc=Cyrillic}/u.test(word)) return russian(word.replaceAll('ё', 'е'));
  if (/\p{sc=Arabic}/u.test(word)) return arabic(word.replace(ARABIC_ARTICLE, ''));
  // Once is not enough: Porter's rules make `status` of `statuses`, but `statu` of `status`.
  return english(english(withoutAccents(word)));
}
