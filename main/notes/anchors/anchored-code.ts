import {
  lastPartOf,
  meantBy,
  pathIfInside,
  Query,
  readSourceFile,
  requireSymbol,
  symbolId,
  type Checkout,
  type HashedSymbol,
  type QueryServices,
} from '../../code';
import { prepared } from '../../platform/database/connection';
import { statInPlace } from '../../platform/paths';
import { maskSecrets } from '../../platform/secrets';
import { oneLine } from '../../platform/wording';
import { digestOf } from '../../history';

export interface AnchorTarget {
  symbolId: string;
  path: string;
}

/** A symbol or file at one time. A file that is not code has no source here: it may hold secrets. */
export interface Version extends AnchorTarget {
  name: string;
  hash: string;
  source: string;
  startLine: number;
}

/** One checkout's code, as anchors see it. It reads each file once, so it must not be kept. */
export class AnchoredCode {
  readonly query: Query;
  private readonly files = new Map<string, { hash: string; text?: string }>();
  private readonly outlines = new Map<string, Promise<HashedSymbol[]>>();

  constructor(
    services: QueryServices,
    readonly checkout: Checkout,
    signal: AbortSignal,
  ) {
    this.query = new Query(services, checkout, signal);
  }

  /** Where a declared name leads. Fails with candidates or suggestions. */
  require(name: string): AnchorTarget {
    const target = this.find(name, true);
    if (target) return target;
    const { symbol } = this.query.read((graph) => requireSymbol(graph, name));
    return { symbolId: symbol.id, path: symbol.file_path };
  }

  /** The one symbol that a name means. Only a declared name can mean a file. */
  find(name: string, isDeclared: boolean): AnchorTarget | undefined {
    const [only, second] = this.query.read((graph) => {
      if (isDeclared) return meantBy(graph, name);
      // Most words in backticks name nothing, and this finds that out at once.
      if (graph.named(lastPartOf(name)).length === 0) return [];
      return meantBy(graph, name).filter(({ key }) => key !== '');
    });
    if (only) return second ? undefined : { symbolId: only.symbol.id, path: only.file.path };
    const path = isDeclared && !name.includes('\0') && pathIfInside(this.checkout.root, name);
    return path && this.file(path).hash !== '' ? { symbolId: path, path } : undefined;
  }

  namesakesOf(name: string): AnchorTarget[] {
    const nodes = this.query.read((graph) => graph.named(name));
    return nodes.map(({ symbol }) => ({ symbolId: symbol.id, path: symbol.file_path }));
  }

  /** The hash of the file on the disk, which is empty when there is none. */
  seen(path: string): string {
    return this.file(path).hash;
  }

  /** What the index has of a file. Its hash is that of `seen`. */
  indexed(path: string): { hash: string; isCode: number; isBroken: number } | undefined {
    const sql = `SELECT hash, file_id IS NOT NULL AS isCode, problems <> '[]' AS isBroken
      FROM ledger WHERE checkout_id = ? AND path = ?`;
    type Row = ReturnType<AnchoredCode['indexed']>;
    return prepared<Row>(this.query.services.indexDb, sql).get(this.checkout.id, path);
  }

  /** A file with a syntax error may hide a symbol that is still there. */
  mayHide(path: string, name: string): boolean {
    return Boolean(this.indexed(path)?.isBroken && this.file(path).text?.includes(name));
  }

  async version(target: AnchorTarget): Promise<Version | undefined> {
    const { hash, text } = this.file(target.path);
    return hash === '' ? undefined : this.versionIn(text ?? hash, target);
  }

  /** The version that the target would have if its file held this text. */
  async versionIn(
    text: string,
    { symbolId: id, path }: AnchorTarget,
  ): Promise<Version | undefined> {
    if (!this.indexed(path)?.isCode) {
      const hash = digestOf(oneLine(text));
      const file = { symbolId: id, path, name: path, hash, source: '', startLine: 1 };
      return id === path ? file : undefined;
    }
    const symbols = await this.outline(path, text);
    const symbol = symbols.find(({ key }) => symbolId(path, key) === id);
    if (!symbol) return undefined;
    const { name, startLine, endLine } = symbol;
    const lines = maskSecrets(text)
      .split('\n')
      .slice(startLine - 1, endLine);
    // A new name alone is no change. A file's name is not among its tokens.
    const hash = id === path ? symbol.astHash : symbol.shapeHash;
    return { symbolId: id, path, name, hash, source: lines.join('\n'), startLine };
  }

  private outline(path: string, text: string): Promise<HashedSymbol[]> {
    const { services, signal } = this.query;
    const parse = () => services.checkouts.symbolsOf(path, text, signal);
    if (text !== this.file(path).text) return parse();
    const outline = this.outlines.get(path) ?? parse();
    this.outlines.set(path, outline);
    return outline;
  }

  private file(path: string): { hash: string; text?: string } {
    let file = this.files.get(path);
    if (!file) {
      const { root } = this.checkout;
      const { max_file_bytes } = this.query.services.settings.current;
      const isFile = statInPlace(root, path)?.isFile();
      file = (isFile ? readSourceFile(root, path, max_file_bytes) : undefined) ?? { hash: '' };
      this.files.set(path, file);
    }
    return file;
  }
}
