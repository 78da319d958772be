import { CairnError } from '../../platform/errors';
import { maskAcrossLines } from '../../platform/secrets';
import { excerptOf, lineWithLiteral, lineWithMostTerms, type SearchQuery } from '../../search';
import type { Graph, Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { CodeMatch } from '../graph/results';
import { IS_FIELD, type CodeSymbol } from '../model';
import { indexedText } from './indexed-text';

export type Snippet = Pick<CodeMatch, 'snippet' | 'line' | 'exact'>;

const SNIPPET_LINES = 3;

/** Finds where a symbol matches. The index keeps no text, so this reads each file, once. */
export class Snippets {
  /** The files that it found to have changed since they were indexed. */
  readonly outdated: string[] = [];

  private readonly files = new Map<string, Promise<string[]>>();
  private readonly found = new Map<Node, Promise<Snippet>>();

  constructor(
    private readonly query: Query,
    private readonly search: SearchQuery,
  ) {}

  of(node: Node): Promise<Snippet> {
    const snippet = this.found.get(node) ?? this.find(node);
    this.found.set(node, snippet);
    return snippet;
  }

  /** From the line that holds its name, below any decorators. */
  async ofDefinition({ symbol }: Node): Promise<Snippet> {
    const lines = await this.linesOf(symbol.file_path);
    const start = symbol.start_line - 1;
    const name = lines
      .slice(start, symbol.end_line)
      .findIndex((line) => line.includes(symbol.name));
    const at = start + (symbol.kind === 'module' ? 0 : Math.max(0, name));
    return this.snippetAt(lines, at, symbol, lines[at]?.includes(this.search.literal) ?? false);
  }

  private async find(node: Node): Promise<Snippet> {
    const { symbol } = node;
    const lines = await this.linesOf(symbol.file_path);
    const { first, inner } = this.query.read((graph) => graph.memo(layoutOf, node));
    const own = lines.slice(first, symbol.end_line);
    for (const [from, to] of inner)
      own.fill('', Math.max(0, from - 1 - first), Math.max(0, to - first));
    const start = symbol.start_line - 1;
    const body = own.slice(start - first);

    const inBody = lineWithLiteral(body, this.search);
    if (inBody >= 0) return this.snippetAt(lines, start + inBody, symbol, true);
    const inComment = lineWithLiteral(own, this.search);
    if (inComment >= 0) return this.snippetAt(lines, first + inComment, symbol, true);
    const best = Math.max(0, lineWithMostTerms(body, this.search));
    return this.snippetAt(lines, start + best, symbol, false);
  }

  private snippetAt(lines: string[], at: number, symbol: CodeSymbol, exact: boolean): Snippet {
    const shown = lines.slice(at, Math.min(at + SNIPPET_LINES, symbol.end_line));
    return { snippet: joined(shown, this.search), line: at + 1, exact };
  }

  private linesOf(path: string): Promise<string[]> {
    const lines = this.files.get(path) ?? this.read(path);
    this.files.set(path, lines);
    return lines;
  }

  private async read(path: string): Promise<string[]> {
    const { services, checkout } = this.query;
    const text = indexedText(services, checkout, path);
    if (text !== undefined) return maskAcrossLines(text).split('\n');
    this.outdated.push(path);
    try {
      return maskAcrossLines(await this.query.source(path)).split('\n');
    } catch (error) {
      // A file that has gone since it was indexed should not spoil the other results.
      if (error instanceof CairnError && !this.query.signal.aborted) return [];
      throw error;
    }
  }
}

interface Layout {
  /** The index of its first line, which is that of its doc comment if it has one. */
  first: number;
  /** The lines of the symbols inside it, which are theirs. */
  inner: [firstLine: number, endLine: number][];
}

function layoutOf(graph: Graph, { row, file, symbol }: Node): Layout {
  const [docLine] = graph.column<number>('SELECT doc_line FROM symbols WHERE id = ?', row);
  const inner = `SELECT doc_line, end_line FROM symbols WHERE file_id = ? AND parent_id = ? AND NOT ${IS_FIELD}`;
  return { first: (docLine ?? symbol.start_line) - 1, inner: graph.rows(inner, file.row, row) };
}

/** A line that had to be cut stands alone, so that a snippet is always text of the file. */
function joined(lines: string[], search: SearchQuery): string {
  const excerpts = lines.map((line) => excerptOf(line, search));
  const cut = excerpts.findIndex((excerpt, index) => excerpt !== lines[index]);
  return excerpts
    .slice(0, cut < 0 ? undefined : Math.max(cut, 1))
    .join('\n')
    .trimEnd();
}
