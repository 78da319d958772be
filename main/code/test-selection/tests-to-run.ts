import { fitting } from '../../platform/budget';
import { byText, groupBy, sumOf } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import { DOUBT } from '../graph/reading/steps';
import { relatedSymbol, type Reached } from '../graph/reading/walk';
import type { TestsToRun } from '../graph/results';
import { commandFor } from './commands';
import { trailsToTests, type Trail } from './trails';
import { likenessTo, runnableTests, testFileOf } from './test-files';

export interface TestOptions {
  /** How many of `tests` to give. */
  limit?: number;
  /** The most files that the command runs. By default, a few for each subject. */
  commandFiles?: number;
  /** Dependents, and files, that the caller has found. The tests among them are all kept. */
  known?: readonly Reached[];
  knownFiles?: Iterable<FileNode>;
  /** Leaves out whatever is not confirmed. */
  confirmedOnly?: boolean;
}

interface Candidate {
  file: FileNode;
  score: number;
  reason: string;
  trails: Trail[];
}

const MAX_GROUPS = 12;
const MAX_SUBJECTS = 200;
const FILES_PER_GROUP = 3;
/** Shares of the best file's score: to be listed, and to be in the command. */
const LISTED = 0.08;
const RUN = 0.4;
const LEAST_LIKENESS = 0.3;
const LEAST_COCHANGE = 0.3;
const FILES_IN_TEXT = 8;

/**
 * The tests to run after a change to `subjects`, the likeliest to run them first. It goes by calls,
 * fixtures, the URLs that tests request, names, folders and co-change.
 */
export function* testsFor(
  query: Query,
  graph: Graph,
  subjects: readonly Node[],
  options: TestOptions = {},
): Work<TestsToRun> {
  const { limit = 15, commandFiles, known = [], knownFiles = [], confirmedOnly } = options;
  const rankings: Candidate[][] = [];
  for (const all of groupsOf(graph, subjects)) {
    const group = all.slice(0, MAX_SUBJECTS);
    const trails = yield* trailsToTests(graph, group);
    const ranking = rank(query, graph, group, trails);
    rankings.push(ranking.filter((each) => !confirmedOnly || each.trails.some(isConfirmed)));
  }

  const ranked = inTurns(rankings);
  const leading = rankings.map((all) => within(all, RUN).slice(0, FILES_PER_GROUP));
  const toRun = inTurns(leading).slice(0, commandFiles ?? MAX_GROUPS);
  const found = ranked.flatMap(({ trails }) => trails.flatMap(({ reached }) => reached ?? []));
  const knownTests = known.filter(({ node }) => node.isTest);
  const ways = new Map([...found, ...knownTests].map((way) => [way.node, way]));
  const tests = [...ways.values()].filter(({ doubt }) => !confirmedOnly || doubt === DOUBT.none);
  const runnable = runnableTests(graph);
  const files = new Set([...toRun, ...ranked].map(({ file }) => file));
  const others = [...subjects, ...knownTests.map(({ node }) => node)].map(({ file }) => file);
  for (const file of [...others, ...knownFiles]) {
    if (runnable.has(file.row)) files.add(file);
  }

  const command = commandFor(
    graph.checkout.root,
    toRun.map(({ file }) => file.path),
  );
  return {
    tests: tests.slice(0, limit).map(relatedSymbol),
    tests_total: tests.length,
    test_files: [...files].map(({ path }) => path),
    test_reasons: toRun.map(({ file, reason }) => ({ file_path: file.path, reason })),
    ...(command && { test_command: command }),
  };
}

/** The first files with their reasons, and the command. No line where no test is known. */
export function testLines(
  found: Pick<TestsToRun, 'test_files' | 'test_reasons' | 'test_command'>,
  budget: number,
): string[] {
  const { test_files: files, test_reasons: reasons, test_command: command } = found;
  if (files.length === 0) return [];
  const most = budget === Infinity ? Infinity : Math.max(FILES_IN_TEXT, reasons.length);
  const items = files
    .slice(0, most)
    .map((path, index) => (reasons[index] ? `${path} (${reasons[index].reason})` : path));
  const shown = fitting(items, budget - (command?.length ?? 0));
  const more = files.length > shown.length ? `, +${files.length - shown.length} more` : '';
  const run = reasons.length < files.length ? `Run the first ${reasons.length}` : 'Run';
  return [
    `Tests to run (${files.length}): ${shown.join(', ')}${more}`,
    ...(command ? [`${run}: ${command}`] : []),
  ];
}

/** What is ranked by itself: each symbol with its members or, where those are many, each file. */
function groupsOf(graph: Graph, subjects: readonly Node[]): Node[][] {
  const all = new Set(subjects);
  const outermost = (node: Node): Node => {
    const parent = graph.parentOf(node);
    return parent && parent.key !== '' && all.has(parent) ? outermost(parent) : node;
  };
  const bySymbol = [...groupBy(all, outermost).values()];
  if (bySymbol.length <= MAX_GROUPS) return bySymbol;
  const byFile = [...groupBy(all, ({ file }) => file).values()];
  const rest = byFile.splice(MAX_GROUPS).flat();
  return rest.length > 0 ? [...byFile, rest] : byFile;
}

function rank(query: Query, graph: Graph, subjects: Node[], trails: Trail[]): Candidate[] {
  const trailsIn = groupBy(trails, ({ node }) => node.file.row);
  const ids = subjects.map(({ symbol }) => symbol.id);
  const changedWith = query.services.filesChangedWith?.(graph.checkout, ids);
  const likenessOf = likenessTo(graph, subjects);
  // Rust keeps tests in the file that they test.
  const inline = new Set(trails.map(({ node }) => node.file).filter(({ isTest }) => !isTest));
  const tests = [...runnableTests(graph).values(), ...[...inline].map(testFileOf)];

  const candidates = tests.flatMap((test): Candidate[] => {
    const { file } = test;
    const own = trailsIn.get(file.row) ?? [];
    const override = own[0]?.override;
    const { name, folder } = (override ? graph.memo(likenessToOne, override) : likenessOf)(test);
    const together = changedWith?.get(file.path) ?? 0;
    const alike =
      name * (0.3 + 0.7 * folder) +
      (folder === 1 && (own.length > 0 || trails.length === 0) ? 0.3 : 0);
    if (own.length === 0 && alike < LEAST_LIKENESS && together < LEAST_COCHANGE) return [];

    const best = own[0]?.weight ?? 0;
    const breadth = best && Math.log2(sumOf(own, ({ weight }) => weight) / best);
    const reach = best * (1 + 0.1 * breadth);
    const score = (reach + 0.12 * alike + 0.1 * together) * (1 + alike + folder + together);
    const guess = together > alike ? 'changes with it' : name > 0 ? 'by name' : 'by folder';
    return [{ file, score, reason: own[0]?.reason ?? guess, trails: own }];
  });
  candidates.sort((a, b) => b.score - a.score || byText(a.file.path, b.file.path));
  return within(candidates, LISTED);
}

function likenessToOne(graph: Graph, node: Node): ReturnType<typeof likenessTo> {
  return likenessTo(graph, [node]);
}

function within(ranking: Candidate[], share: number): Candidate[] {
  return ranking.filter(({ score }) => score >= share * (ranking[0]?.score ?? 0));
}

/** Each ranking's first, then each one's second, so that no changed symbol goes without its tests. */
function inTurns(rankings: Candidate[][]): Candidate[] {
  const placed = rankings.flatMap((all) => all.map((candidate, place) => ({ candidate, place })));
  const seen = new Set<FileNode>();
  return placed
    .sort((a, b) => a.place - b.place)
    .map(({ candidate }) => candidate)
    .filter(({ file }) => !seen.has(file) && seen.add(file));
}

function isConfirmed({ reached }: Trail): boolean {
  return !reached || reached.doubt === DOUBT.none;
}
