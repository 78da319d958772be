import { sumOf, Tally } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { byPlace, type FileNode, type Graph, type Node } from '../../graph/reading/graph';
import type { Draft, Similarities } from '../vector-search';
import type { Report } from './report';
import { candidatesOf, type Candidate, type Effort, type Signals, type Sources } from './signals';

export type Ranked = Candidate & {
  /** The logarithm of its odds, so only differences mean anything. */
  score: number;
  /** To the nearest of the report's texts, or 0 unless the model has read it. */
  similarity: number;
};

export const FULL: Effort = { terms: 100, rows: 30_000, names: 150, quotes: 40, matches: 120 };
/** For a hook. */
export const QUICK: Effort = { terms: 16, rows: 3000, names: 30, quotes: 8, matches: 24 };

/** Fitted to real fixes, and rounded. docs/performance.md says to which. */
const WEIGHTS: Signals = {
  words: 2.7,
  fileWords: 2.4,
  fileBest: 1.4,
  name: 0.7,
  ownerName: 0.7,
  memberName: 0.8,
  nameWords: 0.6,
  fileName: 0.6,
  path: 2.4,
  line: 2,
  frame: 1.3,
  fileFrame: 1.2,
  quote: 1.7,
  callee: 1.3,
  lead: 2.3,
  fileLead: 2.7,
  body: 3.2,
  uses: -0.7,
  aside: -1.5,
  test: -5,
};
/** Of the similarity to the title, to the prose and to the whole text. */
const MEANING_WEIGHTS = [1.7, 3, 2.4];
/** A symbol without a vector is taken to be this much further than the nearest. */
const NO_VECTOR = -0.25;
/** Estimates spread wider than similarities, and say less. */
const ESTIMATE_SCALE = 0.5;
/** Taken off for each doubling of the places in one file. */
const CROWDING = 1.8;

/** Where a report most likely leads, best first. */
export function* rankPlaces(graph: Graph, report: Report, sources: Sources): Work<Draft<Ranked[]>> {
  const candidates = yield* candidatesOf(graph, report, sources);
  const estimates = sources.probes.map(({ estimate }) => {
    const known = candidates.flatMap(({ node }): [Node, number][] => {
      const nearness = estimate.of(node);
      return nearness === undefined ? [] : [[node, nearness * ESTIMATE_SCALE]];
    });
    return new Map(known);
  });
  return {
    toRead: estimates.length > 0 ? rankedBy(candidates, estimates).map(({ node }) => node) : [],
    finish: (similarities = []) => rankedBy(candidates, similarities),
  };
}

function rankedBy(candidates: readonly Candidate[], similarities: Similarities): Ranked[] {
  const names = Object.keys(WEIGHTS) as (keyof Signals)[];
  const nearest = similarities.map((each) => Math.max(...each.values()));
  const ranked = candidates.map((candidate) => {
    const own = similarities.map((each) => each.get(candidate.node));
    const nearness = own.map((each, at) => (each === undefined ? NO_VECTOR : each - nearest[at]!));
    const score =
      sumOf(names, (name) => WEIGHTS[name] * candidate.signals[name]) +
      nearness.reduce((sum, each, at) => sum + each * MEANING_WEIGHTS[at]!, 0);
    return { ...candidate, score, similarity: Math.max(0, ...own.map((each) => each ?? 0)) };
  });
  const inFile = new Tally<FileNode>();
  for (const place of ranked.sort(byScore)) {
    inFile.add(place.node.file);
    place.score -= CROWDING * Math.log2(inFile.of(place.node.file));
  }
  return ranked.sort(byScore);
}

function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || byPlace(a.node, b.node);
}
