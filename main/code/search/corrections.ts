import { NameList, phrase, wordsOf, type SearchQuery } from '../../search';
import { allNames, symbolNames } from '../graph/naming/lookup';
import type { Graph, Node } from '../graph/reading/graph';
import { searchTablesOf } from '../store/search-rows';

const MIN_CORRECTED_LENGTH = 4;
const MAX_CORRECTED_LENGTH = 80;
const MIN_PART_LENGTH = 3;

/** For each word that the index lacks: the two that it runs together, or the one it is a typo of. */
export function correctionsFor(graph: Graph, { terms, words }: SearchQuery): Map<string, string> {
  const isKnown = (expression: string): boolean =>
    searchTablesOf(graph.checkout.id).some(
      (table) =>
        graph.rows(`SELECT 1 FROM ${table} WHERE ${table} MATCH ? LIMIT 1`, expression).length > 0,
    );

  const corrections = new Map<string, string>();
  for (const term of terms) {
    if (!isCorrectable(term) || /[^a-z]/.test(term)) continue;
    // A literal may break off inside its last word.
    const mayBeCut = words.length > 1 && term === words.at(-1);
    if (isKnown(phrase(term)) || (mayBeCut && isKnown(`${phrase(term)} *`))) continue;
    const meant =
      splitsOf(term).find((split) => isKnown(phrase(split))) ??
      graph.memo(vocabularyOf, undefined).typoOf(term);
    if (meant) corrections.set(term, meant);
  }
  return corrections;
}

export function corrected(text: SearchQuery, corrections: Map<string, string>): SearchQuery {
  const correct = (word: string): string => corrections.get(word) ?? word;
  const words = text.words.flatMap((word) => correct(word).split(' '));
  return { ...text, words, terms: text.terms.map(correct) };
}

/** For a typo that no single word shows, such as one that spoils `get` or makes another word. */
export function symbolsOneSlipFrom(graph: Graph, { literal, isQuoted }: SearchQuery): Node[] {
  if (isQuoted || /\s/.test(literal) || !isCorrectable(literal)) return [];
  const name = graph.memo(allNames, undefined).typoOf(literal);
  return name === undefined ? [] : graph.named(name).filter(({ key }) => key !== '');
}

function isCorrectable({ length }: string): boolean {
  return length >= MIN_CORRECTED_LENGTH && length <= MAX_CORRECTED_LENGTH;
}

function splitsOf(word: string): string[] {
  const splits: string[] = [];
  for (let at = MIN_PART_LENGTH; at <= word.length - MIN_PART_LENGTH; at++) {
    splits.push(`${word.slice(0, at)} ${word.slice(at)}`);
  }
  return splits;
}

function vocabularyOf(graph: Graph): NameList {
  const words = new Set<string>();
  for (const name of symbolNames(graph)) {
    const parts = wordsOf(name);
    for (const word of [...parts, parts.join('')]) words.add(word);
  }
  return new NameList(words);
}
