import type { Work } from '../../../platform/slices';
import { shareFound, stemOf, wordsOf } from '../../../search';
import { usesOf } from '../../graph/naming/lookup';
import { modulePathOf } from '../../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../../graph/reading/graph';
import { asksForTests, isAside } from '../code-ranking';
import type { Probe } from '../vector-search';
import { holders, locate, namesakes, type Located } from './clues';
import type { Report, Term } from './report';
import { wordScores, type WordScores } from './word-scores';

/** How much of a report is looked up. */
export interface Effort {
  terms: number;
  rows: number;
  names: number;
  quotes: number;
  /** How many of the best matches of words are candidates. */
  matches: number;
}

export interface Sources {
  effort: Effort;
  /** What the report's title, its prose and its whole text mean to the model, where it was asked. */
  probes: readonly Probe[];
  /** What like tasks changed before, each with its likeness from 0 to 1. */
  leads: ReadonlyMap<Node, number>;
  /** What the report surely names. */
  named: readonly Node[];
  /** Further candidates. */
  others?: readonly Node[];
  includes: (node: Node) => boolean;
}

export type Signals = Candidate['signals'];
export type Candidate = ReturnType<ReturnType<typeof describer>>;

/** As multiples of `matches`: those by the title alone, and how far down a clue makes one. */
const BY_TITLE = 0.25;
const WITH_CLUE = 5;
const BY_MEANING = 50;
const LEAST_NAME = 0.3;
const FOLLOWED_FRAMES = 3;
const LONGEST_BODY = 200;
const MANY_USES = 150;

/** The symbols that may be where a report leads, each with all that speaks for it. */
export function* candidatesOf(graph: Graph, report: Report, sources: Sources): Work<Candidate[]> {
  const { effort, leads, named, others = [], includes, probes } = sources;
  const wantsTests = asksForTests(report.title);
  const terms = report.terms.slice(0, effort.terms);
  const words = yield* wordScores(graph, terms, effort.rows, wantsTests);
  const located = locate(graph, report);
  yield;
  const names = namesakes(graph, report, effort.names);
  yield;
  const quoted = holders(graph, report, effort.quotes);
  yield;
  const callees = calleesOf(graph, names, [...named, ...located.frames.slice(0, FOLLOWED_FRAMES)]);
  const paths = new Set(
    probes.length > 0
      ? graph.files().flatMap(({ path, isTest }) => (isTest && !wantsTests ? [] : path))
      : [],
  );
  // A task of one line is its own title and prose.
  const nearest = [...new Set(probes)].map(({ estimate }) =>
    estimate.nearest(graph, BY_MEANING, { includes: (path) => paths.has(path) }),
  );
  yield;

  const best = [...words.symbols].sort(([, a], [, b]) => b.all - a.all);
  const byTitle = best.toSorted(([, a], [, b]) => b.title - a.title);
  const hasClue = (node: Node): boolean =>
    located.files.has(node.file) || (names.get(graph.parentOf(node) ?? node) ?? 0) >= LEAST_NAME;
  const clueFiles = new Set([...located.files, ...Array.from(names.keys(), ({ file }) => file)]);
  const nodesOf = (rows: typeof best): Node[] => rows.map(([row]) => graph.node(row));
  const nodes = new Set([
    ...[named, others, located.frames, located.lines, ...nearest].flat(),
    ...[...names].flatMap(([node, strength]) => (strength >= LEAST_NAME / 2 ? node : [])),
    ...quoted.keys(),
    ...leads.keys(),
    ...[...callees.keys()].filter(({ row }) => words.symbols.has(row)),
    ...[...located.files].flatMap((file) => graph.moduleOf(file) ?? []),
    ...nodesOf(best.slice(0, effort.matches)),
    ...nodesOf(byTitle.slice(0, BY_TITLE * effort.matches)),
    ...nodesOf(
      best
        .slice(0, WITH_CLUE * effort.matches)
        .filter(([, { file }]) => clueFiles.has(graph.file(file))),
    ).filter(hasClue),
  ]);
  yield;

  const tops = {
    words: best[0]?.[1].all || 1,
    file:
      Math.max(
        ...Array.from(nodes, ({ file, isTest }) => (isTest ? 0 : words.files.of(file.row))),
      ) || 1,
  };
  const evidence = { words, located, names, quoted, callees, leads, tops };
  return [...nodes].filter(includes).map(describer(graph, report, { ...evidence, wantsTests }));
}

interface Evidence {
  words: WordScores;
  located: Located;
  names: Map<Node, number>;
  quoted: Map<Node, number>;
  callees: Map<Node, number>;
  leads: ReadonlyMap<Node, number>;
  tops: { words: number; file: number };
  wantsTests: boolean;
}

/** Each signal is about 1 at its strongest. */
function describer(graph: Graph, report: Report, evidence: Evidence) {
  const { words, located, names, quoted, callees, leads, tops } = evidence;
  const frames = located.frames.filter(({ isTest }) => !isTest);
  const inFrames = new Map(frames.map((node, depth) => [node, 1 / (1 + depth / 3)]));
  const [fileFrames, fileLeads] = [inFrames, leads].map(bestInFile);
  const fileBest = new Map<number, number>();
  for (const { file, all } of words.symbols.values())
    fileBest.set(file, Math.max(all, fileBest.get(file) ?? 0));
  const title = wordsOf(report.title);
  const allStems = new Set(wordsOf(report.text).map(stemOf));

  return (node: Node) => {
    const { row, file, symbol } = node;
    const parts = wordsOf(symbol.name);
    const own = words.symbols.get(row);
    const name = report.names.get(symbol.name) ?? 0;
    const ownerName = names.get(graph.parentOf(node) ?? node) ?? 0;
    const isFunction = symbol.kind === 'function' || symbol.kind === 'method';
    const lines = Math.min(LONGEST_BODY, symbol.end_line - symbol.start_line + 1);
    const signals = {
      words: Math.min(1, (own?.all ?? 0) / tops.words),
      fileWords: Math.min(1, words.files.of(file.row) / tops.file),
      fileBest: Math.min(1, (fileBest.get(file.row) ?? 0) / tops.words),
      name,
      ownerName,
      memberName: name * ownerName,
      nameWords: parts.filter((part) => allStems.has(stemOf(part))).length / (parts.length || 1),
      fileName: shareFound(wordsOf(modulePathOf(file.path).at(-1) ?? ''), title),
      path: Number(located.files.has(file)),
      line: Number(located.lines.includes(node)),
      frame: inFrames.get(node) ?? 0,
      fileFrame: fileFrames?.get(file) ?? 0,
      quote: Math.min(1, (quoted.get(node) ?? 0) / 2),
      callee: callees.get(node) ?? 0,
      lead: leads.get(node) ?? 0,
      fileLead: fileLeads?.get(file) ?? 0,
      body: isFunction ? Math.log(lines + 1) / Math.log(LONGEST_BODY) : 0,
      uses: Math.log(1 + graph.memo(usesOf, node)) / Math.log(MANY_USES),
      aside: Number(isAside(file, title)),
      test: Number(node.isTest && !evidence.wantsTests),
    };
    const terms: Term[] = own?.terms ?? [];
    return { node, signals, terms, skipped: words.skipped };
  };
}

/** A fault is often one call below the function in which it shows. */
function calleesOf(graph: Graph, names: Map<Node, number>, sure: Node[]): Map<Node, number> {
  const callers = [...names, ...sure.map((node) => [node, 0.7] as const)];
  const callees = new Map<Node, number>();
  for (const [caller, strength] of callers.filter(([, each]) => each >= LEAST_NAME)) {
    for (const { node } of graph.outgoing(caller, ['calls']))
      callees.set(node, Math.max(strength, callees.get(node) ?? 0));
  }
  return callees;
}

function bestInFile(strengths: ReadonlyMap<Node, number>): Map<FileNode, number> {
  const best = new Map<FileNode, number>();
  for (const [{ file }, strength] of strengths)
    best.set(file, Math.max(strength, best.get(file) ?? 0));
  return best;
}
