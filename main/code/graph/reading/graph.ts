import { byText, groupBy } from '../../../platform/collections';
import { prepared, type Database, type Statement } from '../../../platform/database/connection';
import type { Checkout } from '../../checkout';
import {
  EDGE_KINDS,
  IS_FIELD,
  symbolId,
  type CodeSymbol,
  type EdgeKind,
  type SymbolKind,
} from '../../model';

export interface FileNode {
  row: number;
  path: string;
  language: string;
  isTest: boolean;
  /** Not code: a template, a configuration file, a document. */
  isText: boolean;
}

/** A symbol with its place in the database. Rows differ between indexes: never order by them. */
export interface Node {
  row: number;
  parentRow: number | null;
  key: string;
  exported: boolean;
  /** In a test file, or marked as a test in another. */
  isTest: boolean;
  file: FileNode;
  symbol: CodeSymbol;
}

/** One site of a stored edge, seen from one of its ends. */
export interface Site {
  /** The other end. */
  node: Node;
  kind: EdgeKind;
  line: number;
  confirmed: boolean;
}

export const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set([
  'class',
  'struct',
  'interface',
  'trait',
  'enum',
  'type',
]);

type SymbolRow = [
  row: number,
  fileRow: number,
  parentRow: number | null,
  key: string,
  name: string,
  qualifiedName: string,
  kind: SymbolKind,
  startLine: number,
  endLine: number,
  signature: string,
  exported: number,
  inTest: number,
];
type FileRow = [row: number, path: string, language: string, isTest: number, isText: number];
type SiteRow = [otherRow: number, kind: EdgeKind, line: number, confirmed: number];
type SitesSql = (kinds: readonly EdgeKind[]) => string;

const SYMBOLS = `SELECT id, file_id, parent_id, key, name, qualified_name, kind, start_line,
  end_line, signature, exported, in_test FROM symbols`;
const SYMBOL = `${SYMBOLS} WHERE id = ?`;
const FILES = 'SELECT id, path, language, is_test, is_text FROM files';

/** A condition on `symbols`. Headings and keys answer only to a name that includes their file. */
export const IN_CODE = 'NOT (SELECT is_text FROM files WHERE files.id = file_id)';

const INCOMING = sitesSql('source_id', 'target_id');
const INCOMING_OUTSIDE_TESTS = sitesSql(
  'source_id',
  'NOT (SELECT is_test FROM files WHERE id = file_id) AND target_id',
);
const OUTGOING = sitesSql('target_id', 'source_id');
const LEAVING = sitesSql('target_id', 'file_id');

/** One checkout's graph at one moment. It remembers what it reads, so it must not outlive that. */
export class Graph {
  private readonly nodes = new Map<number, Node>();
  private readonly fileNodes = new Map<number, FileNode>();
  private readonly statements = new Map<string, Statement>();
  private readonly memos = new Map<unknown, Map<unknown, unknown>>();

  constructor(
    readonly database: Database,
    readonly checkout: Checkout,
    readonly revision: number,
  ) {}

  get size(): number {
    return this.nodes.size;
  }

  /** Rows as arrays, which SQLite hands over much faster than objects. */
  rows<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = prepared(this.database, sql).raw()));
    return statement.all(...values) as Row[];
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return prepared<Value>(this.database, sql)
      .pluck()
      .all(...values);
  }

  /** Calls `compute` once for each key, for as long as this graph lives. */
  memo<Key, Value>(compute: (graph: Graph, key: Key) => Value, key: Key): Value {
    let values = this.memos.get(compute);
    if (!values) this.memos.set(compute, (values = new Map()));
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = compute(this, key)));
    return value as Value;
  }

  node(row: number): Node {
    return this.nodes.get(row) ?? this.keepNode(present(this.rows<SymbolRow>(SYMBOL, row)[0]));
  }

  file(row: number): FileNode {
    return this.fileNodes.get(row) ?? present(this.filesWhere('id = ?', row)[0]);
  }

  /** Code only. */
  fileAt(path: string): FileNode | undefined {
    const file = this.anyFileAt(path);
    return file?.isText ? undefined : file;
  }

  anyFileAt(path: string): FileNode | undefined {
    return this.filesWhere('checkout_id = ? AND path = ?', this.checkout.id, path)[0];
  }

  /** Code only, in the order of their paths. */
  files(): FileNode[] {
    return this.memo(codeFiles, undefined);
  }

  allFiles(): FileNode[] {
    return this.memo(allFiles, undefined);
  }

  withId(id: string): Node | undefined {
    // A path may hold a colon too, so each one is tried. A module's id is its path alone.
    for (const { index } of id.matchAll(/:|$/g)) {
      const file = this.anyFileAt(id.slice(0, index));
      const key = id.slice(index + 1);
      const [node] = file ? this.nodesWhere('file_id = ? AND key = ?', file.row, key) : [];
      if (node) return node;
    }
    return undefined;
  }

  /** In code, whatever their letter case. */
  named(name: string): Node[] {
    const condition = `checkout_id = ? AND name = ? COLLATE NOCASE AND ${IN_CODE}`;
    return this.nodesWhere(condition, this.checkout.id, name);
  }

  /** In the order of the source, the module first. Like the others here, it leaves out fields. */
  inFile(file: FileNode): Node[] {
    return this.memo(nodesInFile, file);
  }

  moduleOf(file: FileNode): Node | undefined {
    return this.nodesWhere("file_id = ? AND key = ''", file.row)[0];
  }

  parentOf(node: Node): Node | undefined {
    return node.parentRow === null ? undefined : this.node(node.parentRow);
  }

  childrenOf(node: Node): Node[] {
    return this.memo(childrenOf, node);
  }

  /** The node and all that it holds. */
  subtreeOf(node: Node): Node[] {
    return [node, ...this.childrenOf(node).flatMap((child) => this.subtreeOf(child))];
  }

  /** These symbols, each followed by its fields. */
  withFields(nodes: readonly Node[]): Node[] {
    return nodes.flatMap((node) => [node, ...this.withFields(this.fieldsOf(node))]);
  }

  /** Its children and its fields, in the order of the source. */
  membersOf(node: Node): Node[] {
    return [...this.fieldsOf(node), ...this.childrenOf(node)].sort(byPlace);
  }

  fieldsOf({ file, row }: Node): Node[] {
    return this.memo(fieldsInFile, file).get(row) ?? [];
  }

  incoming(node: Node, kinds: readonly EdgeKind[]): Site[] {
    return this.sites(INCOMING, node.row, kinds);
  }

  /** Most users of a much used symbol are tests, and this never reads them. */
  incomingOutsideTests(node: Node, kinds: readonly EdgeKind[]): Site[] {
    return this.sites(INCOMING_OUTSIDE_TESTS, node.row, kinds);
  }

  outgoing(node: Node, kinds: readonly EdgeKind[]): Site[] {
    return this.sites(OUTGOING, node.row, kinds);
  }

  /** The targets of the sites in a file, whichever symbol holds them. */
  leaving(file: FileNode, kinds: readonly EdgeKind[]): Site[] {
    return this.sites(LEAVING, file.row, kinds);
  }

  /** `condition` is SQL of Cairn's own. Values belong in `values`. */
  nodesWhere(condition: string, ...values: unknown[]): Node[] {
    return this.rows<SymbolRow>(`${SYMBOLS} WHERE ${condition}`, ...values).map(
      (row) => this.nodes.get(row[0]) ?? this.keepNode(row),
    );
  }

  filesWhere(condition: string, ...values: unknown[]): FileNode[] {
    const rows = this.rows<FileRow>(`${FILES} WHERE ${condition}`, ...values);
    return rows.map(([row, path, language, isTest, isText]) => {
      const file = this.fileNodes.get(row) ?? {
        row,
        path,
        language,
        isTest: isTest === 1,
        isText: isText === 1,
      };
      this.fileNodes.set(row, file);
      return file;
    });
  }

  private sites(sqlFor: SitesSql, row: number, kinds: readonly EdgeKind[]): Site[] {
    return this.rows<SiteRow>(sqlFor(kinds), row).map(([otherRow, kind, line, confirmed]) => ({
      node: this.node(otherRow),
      kind,
      line,
      confirmed: confirmed === 1,
    }));
  }

  private keepNode(columns: SymbolRow): Node {
    const [row, fileRow, parentRow, key, name, qualified, kind, ...rest] = columns;
    const [start, end, signature, exported, inTest] = rest;
    const file = this.file(fileRow);
    const symbol = {
      id: symbolId(file.path, key),
      name,
      qualified_name: qualified,
      kind,
      file_path: file.path,
      start_line: start,
      end_line: end,
      signature,
    };
    const isTest = file.isTest || inTest === 1;
    const node = { row, parentRow, key, exported: exported === 1, isTest, file, symbol };
    this.nodes.set(row, node);
    return node;
  }
}

/** By path, then as in the source: the same in any index of the same files. */
export function byPlace({ symbol: a }: Node, { symbol: b }: Node): number {
  return (
    byText(a.file_path, b.file_path) ||
    a.start_line - b.start_line ||
    b.end_line - a.end_line ||
    byText(a.id, b.id)
  );
}

export function sourceBeforeTests(a: Node, b: Node): number {
  return Number(a.isTest) - Number(b.isTest);
}

/** A walk asks thousands of times, and putting the text together costs as much as running it. */
function sitesSql(other: string, end: string): SitesSql {
  const texts: string[] = [];
  return (kinds) => {
    let mask = 0;
    for (const kind of kinds) mask |= 1 << EDGE_KINDS.indexOf(kind);
    return (texts[mask] ??= `SELECT ${other}, kind, line, confirmed FROM edges
      WHERE ${end} = ? AND kind IN ('${kinds.join("', '")}')`);
  };
}

function allFiles(graph: Graph): FileNode[] {
  return graph.filesWhere('checkout_id = ? ORDER BY path', graph.checkout.id);
}

function codeFiles(graph: Graph): FileNode[] {
  return graph.allFiles().filter(({ isText }) => !isText);
}

function nodesInFile(graph: Graph, file: FileNode): Node[] {
  const nodes = graph.nodesWhere(`file_id = ? AND NOT ${IS_FIELD}`, file.row);
  return nodes.sort((a, b) => Number(b.key === '') - Number(a.key === '') || byPlace(a, b));
}

function childrenOf(graph: Graph, { file, row }: Node): Node[] {
  return graph
    .nodesWhere(`file_id = ? AND parent_id = ? AND NOT ${IS_FIELD}`, file.row, row)
    .sort(byPlace);
}

function fieldsInFile(graph: Graph, file: FileNode): Map<number | null, Node[]> {
  const fields = graph.nodesWhere(`file_id = ? AND ${IS_FIELD}`, file.row);
  return groupBy(fields.sort(byPlace), ({ parentRow }) => parentRow);
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('The graph refers to a row that does not exist.');
  return value;
}
