import type { CheckoutRef } from '../../../../code';
import type { Anchor } from '../../../anchors/anchor';
import { mentionsIn } from '../../../anchors/mentions';
import { sumOf } from '../../../../platform/collections';
import { similarity } from '../../../../search';
import type { Entry } from '../store/entry';
import type { Snapshot } from '../store/snapshot';
import type { Team } from '../team';
import { termsIn, termsOf } from '../terms';

export interface EntryMatch extends Entry {
  /** 1 if its line in the index shows the match, and 2 if only its text does. */
  rung: 1 | 2;
  /** From 0 to 1. */
  score: number;
  anchors: Anchor[];
}

/** One word is enough for a short question. A long one must share two, and never just by chance. */
const ENOUGH_ALONE = 0.5;
const ENOUGH_WITH_TWO = 0.25;
/** Cosines. */
const ENOUGH_IN_MEANING = 0.38;
const ENOUGH_WITH_A_WORD = 0.34;
const NAMED_SYMBOL_SCORE = 0.8;
const LABELS = /\*\*(?:Why:|How to apply:|UPDATED [\d-]+:)/g;

/** The entries that bear on a question or a prompt, best first. */
export async function matchEntries(
  team: Team,
  place: CheckoutRef,
  snapshot: Snapshot,
  query: string,
  meaningWaitMs?: number,
): Promise<EntryMatch[]> {
  const { vectors } = team.storeAt(place);
  const probe = meaningWaitMs === 0 ? undefined : await vectors.probe(query, meaningWaitMs);
  const terms = termsOf(query);
  const symbols = new Set(symbolsIn(query).map(lastPartOf));
  const read = snapshot.entries.map((entry) => {
    const line = snapshot.lineOf(entry);
    const headline = line ? `${line.title} ${entry.name} ${line.hook}` : '';
    const whole = `${headline} ${entry.name} ${entry.description} ${entry.body}`;
    const [inIndex = [], found = []] = [headline, whole].map((text) =>
      termsIn(text.replace(LABELS, ''), terms),
    );
    return { entry, inIndex, found };
  });

  // A word that most entries have says little about any of them.
  const holders = (term: string): number => read.filter(({ found }) => found.includes(term)).length;
  const weights = new Map(
    terms.map((term) => [term, 1 / Math.sqrt(Math.max(1, holders(term) - 2))]),
  );
  const weigh = (some: string[]): number => sumOf(some, (term) => weights.get(term)!);

  const matches = read.flatMap(({ entry, inIndex, found }): EntryMatch[] => {
    const share = weigh(found) / (weigh(terms) || 1);
    const vector = vectors.vectorOf(entry.path);
    const meaning = probe && vector && !probe.isGibberish ? similarity(probe.vector, vector) : 0;
    const isNamed = mentionsIn(entry.body).some((name) => symbols.has(lastPartOf(name)));
    const hasWords =
      share >= ENOUGH_ALONE ||
      (found.length >= 2 && share >= ENOUGH_WITH_TWO) ||
      weigh(inIndex) >= 3;
    const hasMeaning = meaning >= (found.length > 0 ? ENOUGH_WITH_A_WORD : ENOUGH_IN_MEANING);
    if (!hasWords && !isNamed && !hasMeaning) return [];
    const score = Number(Math.max(share, meaning, isNamed ? NAMED_SYMBOL_SCORE : 0).toFixed(2));
    const rung = hasWords && inIndex.length > found.length / 2 ? 1 : 2;
    return [{ rung, ...entry, score, anchors: team.anchorsOf(place, entry) }];
  });
  return matches.sort((a, b) => b.score - a.score || (b.date ?? '').localeCompare(a.date ?? ''));
}

/** What is written as code is: in backticks, or with an underscore, a dot or a capital inside. */
export function symbolsIn(query: string): string[] {
  const words = query.match(/[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]+)*/g) ?? [];
  return [
    ...new Set([...mentionsIn(query), ...words.filter((word) => /\w[_.]\w|[a-z][A-Z]/.test(word))]),
  ];
}

function lastPartOf(symbol: string): string {
  return /\.[a-z]{1,3}$/.test(symbol) ? symbol : symbol.replace(/^.*[.:#>]/, '');
}
