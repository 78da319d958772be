import { byText } from '../../../platform/collections';
import { counted } from '../../../platform/wording';
import { byPlace, type Graph, type Node } from '../../graph/reading/graph';
import type { Analysis } from '../analyses/analysis';
import { cyclesIn } from './cycles';

export const PROBLEM_KINDS = [
  'syntax',
  'inheritance_cycle',
  'crowded_name',
  'import_cycle',
] as const;

export interface CodeProblem {
  kind: (typeof PROBLEM_KINDS)[number];
  message: string;
  /** Where it is, or where its first member is. */
  file_path: string;
  line: number;
  /** The ids of the first symbols or files that take part. */
  members: string[];
  members_total: number;
}

const MEMBERS_LISTED = 20;
const CROWD = 100;

/** Cycles and crowded names, in the order of `PROBLEM_KINDS`. */
export const graphProblems: Analysis<CodeProblem[]> = {
  name: 'graph-problems',
  run: (graph) => [...inheritanceCycles(graph), ...crowdedNames(graph), ...importCycles(graph)],
};

/** These are read afresh each time: a manifest can break without changing the graph. */
export function syntaxProblems(graph: Graph): CodeProblem[] {
  const sql = `SELECT path, problems ->> '$[0].line', problems ->> '$[0].message' FROM ledger
    WHERE checkout_id = ? AND problems <> '[]' ORDER BY path`;
  return graph
    .rows<[string, number, string]>(sql, graph.checkout.id)
    .map(([file_path, line, message]) => {
      return { kind: 'syntax', message, file_path, line, members: [], members_total: 0 };
    });
}

function inheritanceCycles(graph: Graph): CodeProblem[] {
  const sql = `SELECT target_id FROM edges
    WHERE source_id = ? AND kind IN ('extends', 'implements') AND confirmed`;
  const subtypes = graph.column<number>(
    `SELECT DISTINCT source_id FROM edges JOIN files ON files.id = file_id
     WHERE checkout_id = ? AND kind IN ('extends', 'implements')`,
    graph.checkout.id,
  );
  const bases = new Map(subtypes.map((row) => [row, graph.column<number>(sql, row)]));
  const groups = cyclesIn(bases).map((rows) => rows.map((row) => graph.node(row)));
  return problemsOf(
    'inheritance_cycle',
    groups,
    (size) => `${counted(size, 'type')} extend each other`,
  );
}

function crowdedNames(graph: Graph): CodeProblem[] {
  const names = graph.column<string>(
    `SELECT name FROM symbols WHERE checkout_id = ? AND kind = 'function'
     GROUP BY name HAVING count(*) >= ?`,
    graph.checkout.id,
    CROWD,
  );
  const groups = names.map((name) =>
    graph.named(name).filter(({ symbol }) => symbol.name === name && symbol.kind === 'function'),
  );
  return problemsOf('crowded_name', groups, (size) => `${counted(size, 'function')} have one name`);
}

function importCycles(graph: Graph): CodeProblem[] {
  const sql = `SELECT DISTINCT symbols.file_id FROM edges JOIN symbols ON symbols.id = target_id
    WHERE edges.file_id = ? AND edges.kind = 'imports' AND confirmed`;
  const imports = new Map(graph.files().map(({ row }) => [row, graph.column<number>(sql, row)]));
  const groups = cyclesIn(imports).map((rows) =>
    rows.flatMap((row) => graph.moduleOf(graph.file(row)) ?? []),
  );
  return problemsOf('import_cycle', groups, (size) => `${counted(size, 'file')} import each other`);
}

/** The largest group comes first. */
function problemsOf(
  kind: CodeProblem['kind'],
  groups: Node[][],
  describe: (size: number) => string,
): CodeProblem[] {
  const problems = groups.flatMap((group) => {
    const symbols = group.toSorted(byPlace).map(({ symbol }) => symbol);
    const [first] = symbols;
    if (!first) return [];
    return {
      kind,
      message: describe(symbols.length),
      file_path: first.file_path,
      line: first.start_line,
      members: symbols.slice(0, MEMBERS_LISTED).map(({ id }) => id),
      members_total: symbols.length,
    };
  });
  return problems.sort(
    (a, b) => b.members_total - a.members_total || byText(a.members.join(), b.members.join()),
  );
}
