import { stemIn, stemOf, type LatinLanguage } from './analyser/stems';
import { isStopWord, languageOf } from './analyser/stop-words';
import { writtenWordsOf } from './words';

/** Parts texts, so that no phrase runs from one into the next. */
const BREAK = '|';
/** `GitHub` is also found as `github`. */
const HUMPED = /\b[A-Za-z][A-Za-z\d]{0,30}[a-z\d][A-Z][A-Za-z\d]{0,30}\b/g;
const COMPOUNDING: readonly LatinLanguage[] = ['german', 'dutch'];
/** In a text of no known language, a word this long may be a German compound. */
const COMPOUND_LENGTH = 12;
/** The letters that a part of a compound needs at its edge or inside it, and that the rest needs. */
const PART = { atEdge: 4, inside: 5, rest: 3 };

/** What `WordIndex` knows a text by: its stems in order, and how many words it has. */
export function indexedStemsOf(
  text: string,
  labels: readonly string[],
): { stems: string; words: number } {
  const words = writtenWordsOf(text);
  const language = languageOf(words);
  const joined = new Set(text.match(HUMPED)?.map((name) => name.toLowerCase()));
  const others = [...labels, ...joined].flatMap((label) => [BREAK, ...writtenWordsOf(label)]);
  const native = words.flatMap((word) => {
    if (!language) return word.length >= COMPOUND_LENGTH ? stemIn('german', word) : [];
    return language === 'english' || isStopWord(word, language) ? [] : stemIn(language, word);
  });
  const stems = [...words, ...others].map(stemOf).concat(BREAK, [...new Set(native)]);
  return { stems: ` ${stems.join(' ')} `, words: words.length };
}

/** Finds short texts by their words, in memory. */
export class WordIndex<Item extends { stems: string }> {
  private readonly postings = new Map<string, Set<Item>>();
  /** The keys of `postings` that each language's own stemmer made. */
  private readonly native = new Map<LatinLanguage, Set<string>>();
  /** Those as one text, in which a part of a word is found far sooner than key by key. */
  private readonly listings = new Map<LatinLanguage, string>();

  add(item: Item): void {
    for (const stem of keysOf(item)) {
      const items = this.postings.get(stem);
      if (items) items.add(item);
      else this.enter(stem, item);
    }
  }

  remove(item: Item): void {
    for (const stem of keysOf(item)) {
      const items = this.postings.get(stem);
      if (!items?.delete(item) || items.size > 0) continue;
      this.postings.delete(stem);
      for (const stems of this.native.values()) stems.delete(stem);
    }
  }

  countOf(stem: string): number {
    return this.postings.get(stem)?.size ?? 0;
  }

  /** Those that have these words, in any form, next to each other. One may come twice. */
  having(words: readonly string[]): Item[] {
    const stems = words.map(stemOf);
    const [rarest = ''] = stems.toSorted((a, b) => this.countOf(a) - this.countOf(b));
    const keys = words.length === 1 ? [rarest, ...this.nativeKeysOf(words[0]!)] : [rarest];
    const found = ([] as Item[]).concat(...keys.map((key) => [...(this.postings.get(key) ?? [])]));
    const phrase = ` ${stems.join(' ')} `;
    return words.length === 1 ? found : found.filter((item) => item.stems.includes(phrase));
  }

  private enter(stem: string, item: Item): void {
    this.postings.set(stem, new Set([item]));
    if (!stem.includes(':')) return;
    const language = stem.split(':', 1)[0] as LatinLanguage;
    this.native.set(language, (this.native.get(language) ?? new Set<string>()).add(stem));
    this.listings.delete(language);
  }

  private nativeKeysOf(word: string): string[] {
    return [...this.native].flatMap(([language, keys]) => {
      const key = stemIn(language, word);
      if (!COMPOUNDING.includes(language)) return key;
      const asked = key.slice(language.length + 1);
      if (!this.listings.has(language)) {
        this.listings.set(language, ` ${[...keys].join(' ').replaceAll(`${language}:`, '')} `);
      }
      const wholes =
        asked.length < PART.atEdge ? [] : wholesOf(asked, this.listings.get(language)!);
      const others = new Set([...wholes, ...partsOf(asked)]);
      return [key, ...Array.from(others, (stem) => `${language}:${stem}`)];
    });
  }
}

function wholesOf(part: string, listing: string): string[] {
  const found: string[] = [];
  for (let at = listing.indexOf(part); at >= 0; at = listing.indexOf(part, at + 1)) {
    found.push(listing.slice(listing.lastIndexOf(' ', at) + 1, listing.indexOf(' ', at)));
  }
  return found.filter((whole) => isPartOf(part, whole));
}

/** Every run of its letters that could be a part of it. */
function partsOf(whole: string): string[] {
  const parts: string[] = [];
  for (let length = PART.inside; length <= whole.length - PART.rest; length++) {
    for (let at = 0; at + length <= whole.length; at++) parts.push(whole.slice(at, at + length));
  }
  return parts;
}

function isPartOf(part: string, whole: string): boolean {
  if (whole.length - part.length < PART.rest) return false;
  if (whole.startsWith(part) || whole.endsWith(part)) return true;
  return part.length >= PART.inside && whole.includes(part);
}

function keysOf({ stems }: { stems: string }): string[] {
  return stems.split(' ').filter((stem) => stem !== '' && stem !== BREAK);
}
