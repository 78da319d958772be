import { stopwords as arabic } from '@orama/stopwords/arabic';
import { stopwords as dutch } from '@orama/stopwords/dutch';
import { stopwords as english } from '@orama/stopwords/english';
import { stopwords as french } from '@orama/stopwords/french';
import { stopwords as german } from '@orama/stopwords/german';
import { stopwords as italian } from '@orama/stopwords/italian';
import { stopwords as japanese } from '@orama/stopwords/japanese';
import { stopwords as mandarin } from '@orama/stopwords/mandarin';
import { stopwords as portuguese } from '@orama/stopwords/portuguese';
import { stopwords as russian } from '@orama/stopwords/russian';
import { stopwords as spanish } from '@orama/stopwords/spanish';
import { LATIN_LANGUAGES, stemOf, type LatinLanguage } from './stems';

export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/** The library's lists come from written prose, and lack what people say to an agent. */
const SPOKEN = wordSet(`a actually almost already also although always another anybody anyone
  anything anyway around away back either else enough etc even ever every everything hello hey hi
  however instead just kindly lets many maybe mine much neither never nothing now often ok okay one
  onto per perhaps please quite rather really since somebody someone something sometimes soon still
  sure thank thanks though upon via well whatever whenever whether whose within without yes yet
  пожалуйста спасибо 帮`);
const SPOKEN_GERMAN = wordSet(
  'bitte danke kannst könntest mal gibt immer nie warum wer wann heute',
);

/** Their scripts tell these apart. `don't` is read as `don` and `t`. */
const ALWAYS = new Set([
  ...english.flatMap((word) => word.split("'")),
  ...[...SPOKEN, ...arabic, ...japanese, ...mandarin, ...russian],
]);

const BY_LANGUAGE: Record<LatinLanguage, Set<string>> = {
  dutch: new Set(dutch),
  french: new Set(french),
  german: new Set([...german, ...SPOKEN_GERMAN]),
  italian: new Set(italian),
  portuguese: new Set(portuguese),
  spanish: new Set(spanish),
};

/** Words that turn up in requests on any subject, so that sharing one proves little. */
const COMMON = new Set(
  [
    ...wordSet(`able add added answer app ask bad best better big bit break bring bug build call case change
  check code come correct create current day decide describe detail different easy end error example
  explain fail feature few file find fine first fix follow found full function get give go goes going
  good got great handle happen help high idea implement important improve issue keep kind know large
  last later learn like line list little long look lot made make mean method minute month move name
  need new next note number old open part people place plan point possible problem project put question
  quick read ready real reason remember remind remove repo result return right run running
  say see seem set short show simple small start step stop stuff suggest summary take talk team tell
  thing think three time today tomorrow try turn two understand update use used using value want way
  week whole work world write wrong year yesterday`),
  ].map(stemOf),
);

const WORDS_TO_JUDGE_BY = 60;

export type Language = LatinLanguage | 'english';

/** By its stop words. Undefined for a text with too few, since `bin` and `die` are English too. */
export function languageOf(words: readonly string[]): Language | undefined {
  const start = words.slice(0, WORDS_TO_JUDGE_BY).filter((word) => /^[a-zà-ÿ]{2,}$/.test(word));
  const countIn = (list: Set<string>): number => start.filter((word) => list.has(word)).length;
  let most = countIn(ALWAYS);
  let language: Language | undefined = most > 0 ? 'english' : undefined;
  for (const each of LATIN_LANGUAGES) {
    const count = countIn(BY_LANGUAGE[each]);
    if (count > Math.max(most, 1)) [language, most] = [each, count];
  }
  return language;
}

/** Whether a word in lower case says nothing of a subject. */
export function isStopWord(word: string, language: Language = 'english'): boolean {
  return ALWAYS.has(word) || (language !== 'english' && BY_LANGUAGE[language].has(word));
}

/** In a text of no known language, any language's stop word is common. */
export function isCommon(word: string, language: Language | undefined): boolean {
  if (COMMON.has(stemOf(word))) return true;
  return !language && LATIN_LANGUAGES.some((each) => BY_LANGUAGE[each].has(word));
}
