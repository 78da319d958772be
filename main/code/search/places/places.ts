import { isEnglish, readQuery, stemOf, wordsOf, type SearchQuery } from '../../../search';
import { symbolsNamedIn } from '../../graph/naming/named-in';
import type { Graph, Node } from '../../graph/reading/graph';
import type { Query } from '../../graph/reading/query';
import type { CodeSymbol } from '../../model';
import { finalOf, mapDraft, meaningOf, type Draft, type Probe } from '../vector-search';
import type { CodeVectors } from '../vectors/code-vectors';
import { FULL, QUICK, rankPlaces, type Ranked } from './ranking';
import { isTopical, type Report } from './report';

export interface Place {
  symbol: CodeSymbol;
  /** What speaks most for it: `named`, `traceback`, `quoted`, `search`, or the reason of a lead. */
  reason: string;
  /** The task points at it outright. The others are good guesses. */
  isSure: boolean;
}

/** What one earlier commit or turn changed, for a task with this likeness to the present one. */
export interface Lead {
  symbolIds: readonly string[];
  likeness: number;
  reason: string;
}

const MOST_PLACES = 8;
const MOST_NAMED = 6;
/** Only the first few are ever sure, unless they are named or end a traceback. */
const SURE_AMONG = 3;
/** A place with less than a sixtieth of the best one's odds is left out. */
const MAX_GAP = 4.1;
/** A task this short means each name in it. A report also names what it only passes through. */
const BRIEF_LENGTH = 500;
const NAMING_LENGTH = 2000;
/** A commit that changed more says little about any one of them. */
const MAX_LEAD_SYMBOLS = 12;
const LEAST = {
  likeness: 0.2,
  frame: 0.7,
  lead: 0.3,
  similarity: 0.45,
  similarityOfOneWord: 0.55,
  share: 0.4,
  sureShare: 0.6,
};
const MANY_TERMS = 4;
const SURE_TERMS = 3;

/** The few places that a task points at outright. It asks no model, and takes a few milliseconds. */
export async function surePlaces(query: Query, report: Report): Promise<Place[]> {
  const draft = await placesBy(query, report, QUICK, [], []);
  return draft.finish(undefined).filter(({ isSure }) => isSure);
}

/** The best places for a task, and none for a remark that has no bearing on the code. */
export async function bestPlaces(
  query: Query,
  vectors: CodeVectors,
  report: Report,
  leads: readonly Lead[],
): Promise<Place[]> {
  // To a model of English, a text in another language is near to every other.
  const hasMeaning = topicsOf(report.text).size > 0 && isEnglish(report.title);
  if (!hasMeaning) return (await placesBy(query, report, FULL, [], leads)).finish(undefined);
  const meaning = await meaningOf(query, vectors, textsOf(report));
  const draft = await placesBy(query, report, FULL, meaning.probes, leads);
  return (await finalOf(query, meaning, draft)).result;
}

/** What the model is asked of a report: its title, its prose and its whole text. */
export function textsOf({ title, prose, text }: Report): SearchQuery[] {
  return [title, prose || title, text].map((each) => readQuery(each.slice(0, NAMING_LENGTH)));
}

function placesBy(
  query: Query,
  report: Report,
  effort: typeof FULL,
  probes: readonly Probe[],
  given: readonly Lead[],
): Promise<Draft<Place[]>> {
  const isBrief = report.text.length <= BRIEF_LENGTH;
  const topics = topicsOf(report.title);
  return query.work(function* (graph) {
    const naming = isBrief ? report.text : report.prose.slice(0, NAMING_LENGTH);
    const named = symbolsNamedIn(graph, naming, MOST_NAMED).filter(
      ({ symbol }) => isBrief || symbol.name.length > 2,
    );
    if (named.length + report.locations.length + topicsOf(report.text).size === 0)
      return { toRead: [], finish: () => [] };

    const { leads, reasons } = leadsIn(graph, given);
    const includes = (): boolean => true;
    const draft = yield* rankPlaces(graph, report, { effort, probes, leads, named, includes });
    return mapDraft(draft, (ranked) => {
      const least = (ranked[0]?.score ?? 0) - MAX_GAP;
      const places = ranked.flatMap((place, rank): Place[] => {
        const { node, signals, score } = place;
        const isNamed = named.includes(node) || signals.line > 0;
        const isInnermost = signals.frame === 1;
        const clue = isNamed ? 'named' : clueOf(place);
        const lead = signals.lead >= LEAST.lead ? reasons.get(node) : undefined;
        const isKept = isNamed || signals.frame >= LEAST.frame || lead !== undefined;
        const isLikely = score >= least && signals.test === 0;
        if (!isKept && !(isLikely && (clue || isRelevant(place, topics)))) return [];
        const isPointedAt = clue !== undefined || (rank === 0 && isSpeltOut(place, topics));
        const isSure = (isNamed && isBrief) || isInnermost || (rank < SURE_AMONG && isPointedAt);
        return [{ symbol: node.symbol, reason: clue ?? lead ?? 'search', isSure }];
      });
      const placeOf = ({ symbol }: Place): number => {
        const at = isBrief ? named.findIndex((node) => node.symbol === symbol) : -1;
        return at < 0 ? named.length : at;
      };
      places.sort((a, b) => placeOf(a) - placeOf(b));
      const kept = places
        .toSorted((a, b) => Number(b.isSure) - Number(a.isSure))
        .slice(0, MOST_PLACES);
      return places.filter((place) => kept.includes(place));
    });
  });
}

/** Each symbol's strongest lead, and its reason. */
function leadsIn(graph: Graph, given: readonly Lead[]) {
  const leads = new Map<Node, number>();
  const reasons = new Map<Node, string>();
  for (const { symbolIds, likeness, reason } of given) {
    const nodes = [...new Set(symbolIds)]
      .flatMap((id) => graph.withId(id) ?? [])
      .filter(({ isTest, file }) => !isTest && !file.isText);
    if (likeness < LEAST.likeness || nodes.length > MAX_LEAD_SYMBOLS) continue;
    const strength = likeness / Math.sqrt(nodes.length);
    for (const node of nodes.filter((each) => strength > (leads.get(each) ?? 0))) {
      leads.set(node, strength);
      reasons.set(node, reason);
    }
  }
  return { leads, reasons };
}

function clueOf({ signals }: Ranked): string | undefined {
  if (signals.frame > 0) return 'traceback';
  return signals.quote >= 0.5 ? 'quoted' : undefined;
}

/** Something always ranks first, so a place must also have enough of the task in it. */
function isRelevant(place: Ranked, topics: Set<string>): boolean {
  const held = heldBy(place);
  const hasWords =
    held.size >= MANY_TERMS || (held.size >= 2 && shareOf(topics, place) >= LEAST.share);
  const { path, callee } = place.signals;
  const isNear =
    place.similarity >= (topics.size > 1 ? LEAST.similarity : LEAST.similarityOfOneWord);
  return hasWords || isNear || path > 0 || (callee > 0 && held.size > 0);
}

/** The title has its name in words, as in "password reset tokens", and most of the rest is in it. */
function isSpeltOut(place: Ranked, topics: Set<string>): boolean {
  const name = ` ${wordsOf(place.node.symbol.qualified_name).map(stemOf).join(' ')} `;
  const isInName = (words: string[]): boolean =>
    words.length > 1 && words.every(isTopical) && name.includes(` ${words.map(stemOf).join(' ')} `);
  const held = heldBy(place);
  return (
    place.terms.some(({ text, inTitle }) => inTitle && isInName(text.split(' '))) &&
    held.size >= SURE_TERMS &&
    shareOf(topics, place) >= LEAST.sureShare
  );
}

function heldBy({ terms }: Ranked): Set<string> {
  return topicsOf(terms.map(({ text }) => text).join(' '));
}

function topicsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter(isTopical).map(stemOf));
}

/** Of the topics that were looked up. */
function shareOf(topics: Set<string>, place: Ranked): number {
  const held = heldBy(place);
  const skipped = new Set(place.skipped.map(({ text }) => stemOf(text)));
  const checked = [...topics].filter((topic) => held.has(topic) || !skipped.has(topic));
  return checked.filter((topic) => held.has(topic)).length / (checked.length || 1);
}
