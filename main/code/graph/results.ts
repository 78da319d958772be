import type { Page } from '../../platform/registry/paging';
import type { Checkout } from '../checkout';
import type { SkipReason } from '../files/source-file';
import type { Certainty, CodeSymbol, EdgeKind } from '../model';

/** What the graph's operations return. Outside programs rely on these names. */

export interface GraphAnswer {
  repo_id: string;
  /** Present while the index is unfinished, when anything may be missing from the answer. */
  partial?: true;
  /** The branch that was asked for, if no worktree has it and the main checkout answered. */
  unmatched_branch?: string;
  /** Present when saves are not being followed, and the files may be newer than the graph. */
  freshness?: Checkout['outdated'];
  /** Present when files that may hold code were skipped. `files` has the first ten. */
  unread?: { total: number; files: { file_path: string; reason: SkipReason }[] };
}

export interface FoundSymbols extends GraphAnswer, Page<CodeSymbol> {
  /** Near names, when nothing matched. */
  suggestions?: CodeSymbol[];
  /** Why nothing matched, when the name is not the reason. */
  note?: string;
}

/** How a call that names one symbol comes to run another. */
export type Dispatch = 'interface' | 'override' | 'inherited_constructor';

/** A symbol at the other end of an edge. It is listed once, however many sites it has. */
export interface RelatedSymbol extends CodeSymbol {
  edge: EdgeKind;
  /** `incoming` when this symbol is the edge's source: a caller, a subtype, an importer. */
  direction: 'incoming' | 'outgoing';
  /** That of the least certain step on the way here. */
  certainty: Certainty;
  /** The first site of that kind of edge. */
  line: number;
  /** All the sites. They are in the file of the edge's source. */
  lines: number[];
  /** Steps from the symbol that was asked about, from 1. */
  distance: number;
  /** The id of the symbol one step nearer. */
  reached_from: string;
  via?: Dispatch;
  /** With `via`: the id of the symbol that the site names. */
  through?: string;
}

export interface CertaintyCounts {
  confirmed: number;
  possible: number;
}

/** The lines that spell a symbol's name and that no edge explains. `files` has the likeliest. */
export interface Mentions {
  total: number;
  files: { file_path: string; lines: number[] }[];
}

export const REFERENCE_ROLES = [
  'definition',
  'override',
  'call',
  'read',
  'write',
  'import',
  'type',
  'text',
] as const;
export type ReferenceRole = (typeof REFERENCE_ROLES)[number];

export interface Reference {
  file_path: string;
  line: number;
  role: ReferenceRole;
  certainty: Certainty;
  /** The line without its indentation. A long one is cut to the part around the name. */
  text: string;
}

export interface References extends GraphAnswer, Page<Reference>, CertaintyCounts {
  symbol: CodeSymbol;
}

export interface Relationships extends GraphAnswer, Page<RelatedSymbol>, CertaintyCounts {
  symbol: CodeSymbol;
  relation: string;
  /**
   * Calls with an unknown target that the results leave out. For callers, those that use this
   * name but fit other symbols better; for callees, those that match nothing in the repository.
   */
  unresolved_calls: number;
  /** For callers. */
  mentions?: Mentions;
}

export interface Risk {
  /** `unknown` stands in for `low` when the graph cannot vouch for it. */
  level: 'low' | 'medium' | 'high' | 'unknown';
  reasons: string[];
}

export interface TestsToRun {
  /** The symbols in test files that reach it, the likeliest first, cut to `limit`. */
  tests: RelatedSymbol[];
  tests_total: number;
  /** What to run, the likeliest first. */
  test_files: string[];
  /** The first of those files, which `test_command` runs, and why each is there. */
  test_reasons: { file_path: string; reason: string }[];
  /** For `sh`, from the checkout's root. Absent where the runner is not known. */
  test_command?: string;
}

/** `results` is a page of the affected symbols, nearest first. */
export interface Reach
  extends Page<RelatedSymbol>, CertaintyCounts, TestsToRun, Pick<GraphAnswer, 'unread'> {
  depth: number;
  by_distance: (CertaintyCounts & { distance: number })[];
  /** Paths of the files that hold an affected symbol or import a changed one, nearest first. */
  files: string[];
  mentions: Mentions;
  risk: Risk;
}

export interface Impact extends GraphAnswer, Reach {
  symbol: CodeSymbol;
  direction: 'upstream' | 'downstream' | 'both';
}

export interface ChangedFile {
  file_path: string;
  change: 'added' | 'modified' | 'deleted';
  /** False for a file that the graph does not cover, whose impact is therefore unknown. */
  indexed: boolean;
}

/** With the lines that it had before the change. */
export interface DeletedSymbol extends CodeSymbol {
  /** What still calls that name, and no longer reaches a definition. */
  callers: RelatedSymbol[];
  /** What still imports it, or names it in another way. */
  other_users: RelatedSymbol[];
}

export interface DiffImpact extends GraphAnswer, Reach {
  /** What the work was compared with, in words. */
  compared: string;
  changed_files: ChangedFile[];
  changed_symbols: CodeSymbol[];
  deleted_symbols: DeletedSymbol[];
}

export interface Hop {
  from: string;
  to: string;
  kind: EdgeKind;
  certainty: Certainty;
  /** Where the site is. */
  file_path: string;
  line: number;
  via?: Dispatch;
}

export interface DependencyPath {
  /** From the first end to the second: one more than `hops`. */
  symbols: CodeSymbol[];
  hops: Hop[];
  certainty: Certainty;
}

export interface DependencyPaths extends GraphAnswer, Page<DependencyPath> {
  from: CodeSymbol;
  to: CodeSymbol;
  depth: number;
  /** When there is no path: whether one runs the other way. */
  reverse_exists?: boolean;
  /** Present when these paths were preferred to a shorter one that is less certain. */
  shorter_possible?: boolean;
}

export interface SourceWindow extends GraphAnswer {
  file_path: string;
  source: string;
  start_line: number;
  end_line: number;
  total_lines: number;
  symbol?: CodeSymbol;
  /** Present when the window was cut short: the last line that was asked for. */
  continues_to?: number;
  /** Says that the file did not decode exactly. */
  warning?: string;
}

export interface OutlineSymbol extends CodeSymbol {
  children: OutlineSymbol[];
}

/** `results` holds the top level. `total`, `limit` and `offset` count nested symbols too. */
export interface FileOutline extends GraphAnswer, Page<OutlineSymbol> {
  file_path: string;
  language: string;
  module: CodeSymbol;
}

export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  certainty: Certainty;
  line: number;
}

export interface ExportedGraph extends GraphAnswer {
  symbols: CodeSymbol[];
  edges: GraphEdge[];
  /** The same graph as a document, when `format` is `graphml`. */
  graphml?: string;
}

/** The graph's part of `get_symbol_context`. Each list is cut to `limit`. */
export interface GraphContext extends Omit<TestsToRun, 'tests_total'>, Pick<GraphAnswer, 'unread'> {
  doc: string;
  /** The class or function that holds it. */
  parent?: CodeSymbol;
  members: CodeSymbol[];
  callers: RelatedSymbol[];
  callees: RelatedSymbol[];
  /** Supertypes and subtypes, or for a method what it overrides and what overrides it. */
  hierarchy: RelatedSymbol[];
  /** The types that it uses. */
  types: RelatedSymbol[];
  /** What uses it as a type. */
  type_usages: RelatedSymbol[];
  mentions: Mentions;
  /** The true length of each list. */
  totals: Record<ContextList, number>;
  /** How the callers divide, and the calls of this name that they leave out. */
  caller_counts: CertaintyCounts & { unresolved_calls: number };
}

export type ContextList =
  'members' | 'callers' | 'callees' | 'hierarchy' | 'types' | 'type_usages' | 'tests';

export interface SymbolContext extends GraphAnswer, GraphContext {
  symbol: CodeSymbol;
}

export interface CodeMatch extends CodeSymbol {
  score: number;
  /** Whole lines of the file, unless one is very long. */
  snippet: string;
  /** Where the snippet starts. */
  line: number;
  /** Whether the query stands in the snippet letter for letter. */
  exact: boolean;
}

export interface SearchMode {
  /** `hybrid` ranks by meaning as well as by words. */
  mode: 'hybrid' | 'lexical';
  /** Why it is lexical. */
  mode_reason?: string;
  /** The share of the words of functions, methods and types that have a vector, from 0 to 1. */
  embedding_coverage: number;
}

export interface FoundCode extends GraphAnswer, Page<CodeMatch>, SearchMode {
  /** What was searched, when nothing was found, or how the query was read. */
  note?: string;
}
