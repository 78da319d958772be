import {
  filesCalled,
  lastPartOf,
  Ledger,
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
import { digestOf } from '../../history';
import { statInPlace } from '../../platform/paths';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { maskSecrets } from '../../platform/secrets';
import { oneLine } from '../../platform/wording';

const FILE_NAME = /[./]\w|^[A-Z]\w*file$/;
/** Worth a search among all of git's files, which every `object.method` is not. */
const SETTINGS_FILE =
  /(?:\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|xml|properties|md|txt|sql|sh|tf|proto|html|s?css)|[a-z]file)$/;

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
  /** Of a file that is not code. It is never stored. */
  text?: string;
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

  /** The one file that a path, or the end of one, means. What git ignores changes too often to count. */
  async mentionedFile(written: string): Promise<AnchorTarget | undefined> {
    const { root, isGit } = this.checkout;
    const given = pathIfInside(root, written.replace(/:\d+$/, ''));
    if (!given || !FILE_NAME.test(given)) return undefined;
    const isThere = this.seen(given) !== '';
    let paths = isThere
      ? [given]
      : this.query.read((graph) => filesCalled(graph, given)).map(({ path }) => path);
    if (
      isGit &&
      (isThere ? !this.indexed(given) : paths.length === 0 && SETTINGS_FILE.test(given))
    ) {
      const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'] as const;
      const listed = recordsOf(await tryGit(root, isThere ? [...list, '--', given] : list));
      paths = listed.filter((path) => `/${path}`.endsWith(`/${given}`));
    }
    const [path, second] = paths;
    return path && !second ? { symbolId: path, path } : undefined;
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
  indexed(path: string): { hash: string; isBroken: boolean } | undefined {
    const entry = new Ledger(this.query.services.indexDb, this.checkout.id).get(path);
    return (
      entry && {
        hash: entry.hash,
        isBroken: entry.problems !== '[]',
      }
    );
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
    const indexed = this.query.read((graph) => graph.anyFileAt(path));
    if (!indexed || (indexed.isText && id === path)) {
      // In YAML it matters whether a line is indented more or less than the one before.
      const indents = /\.ya?ml$/.test(path) ? (text.match(/^ *(?=\S)/gm) ?? []) : [];
      const steps = indents.map(({ length }, at) =>
        Math.sign(length - (indents[at - 1]?.length ?? 0)),
      );
      const hash = digestOf(oneLine(text) + steps.join());
      const file = { symbolId: id, path, name: path, hash, source: '', startLine: 1, text };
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
    const parse = () => services.checkouts.symbolsAndFieldsOf(path, text, signal);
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
