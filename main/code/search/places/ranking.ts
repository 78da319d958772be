import { sumOf, Tally } from '../../../platform/collections';
import type { Work } from '../../../platform/slices';
import { byPlace, type FileNode, type Graph } from '../../graph/reading/graph';
import type { Report } from './report';
import { candidatesOf, type Candidate, type Effort, type Signals, type Sources } from './signals';

/** Its score is the logarithm of its odds, so only differences mean anything. */
export type Ranked = Candidate & { score: number };

export const FULL: Effort = { terms: 100, rows: 30_000, names: 150, quotes: 40, matches: 120 };
/** For a hook. */
export const QUICK: Effort = { terms: 16, rows: 3000, names: 30, quotes: 8, matches: 24 };

/** Fitted to real fixes, and rounded. docs/performance.md says to which. */
const WEIGHTS: Signals = {
  words: 2.7,
  fileWords: 2.4,
  fileBest: 1.4,
  titleMeaning: 1.7,
  proseMeaning: 3,
  meaning: 2.4,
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
/** Taken off for each doubling of the places in one file. */
const CROWDING = 1.8;

/** Where a report most likely leads, best first. */
export function* rankPlaces(graph: Graph, report: Report, sources: Sources): Work<Ranked[]> {
  const names = Object.keys(WEIGHTS) as (keyof Signals)[];
  const ranked = (yield* candidatesOf(graph, report, sources)).map((candidate) => ({
    ...candidate,
    score: sumOf(names, (name) => WEIGHTS[name] * candidate.signals[name]),
  }));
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
