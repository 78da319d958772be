import { statSync } from 'node:fs';
import {
  calledAmong,
  isField,
  isTextKind,
  lastPartOf,
  meantBy,
  symbolId,
  type CodeSymbol,
  type Query,
} from '../../code';
import { isoTime } from '../../platform/clock';
import { readPoint, type Point } from '../asking';
import type { History } from '../history';
import { commitAt, CommittedFiles } from './committed';
import { followedFileAt, fromCommit } from './past-file';
import { recordedNamed, stateAt, type RecordedVersion } from './recorded';

/** A symbol as it was, with a text in which its lines are at their numbers. */
export interface PastSymbol {
  symbol: CodeSymbol;
  text: string;
  /** Set when the text is the symbol alone, with nothing known of the lines before it. */
  first_line?: number;
}

/** Each of these costs a reading of its file. */
const MAX_NAMESAKES = 500;

/**
 * A checkout's code at an earlier point. While Cairn followed the folder, that is today's code with
 * all later episodes undone. Before then, and for a revision, it is what git has.
 */
export class Past {
  private constructor(
    private readonly query: Query,
    private readonly history: History,
    private readonly point: Point,
    private readonly commit: string | undefined,
  ) {}

  static async at(query: Query, history: History, given: string): Promise<Past> {
    const { root, isGit } = query.checkout;
    await history.caughtUpBriefly(query.checkout);
    const point = await readPoint(query, history, given, { field: 'as_of', edge: 'end' });
    const commit = point.commit ?? (isGit ? await commitAt(root, point.at) : undefined);
    return new Past(query, history, point, commit);
  }

  get root(): string {
    return this.query.checkout.root;
  }

  get label(): string {
    const { commit, at } = this.point;
    return commit ? `commit ${commit.slice(0, 10)}` : isoTime(at);
  }

  async symbolsCalled(name: string, fuzzy = false): Promise<PastSymbol[]> {
    const word = lastPartOf(name.replace(/\(.*\)$/, ''));
    const lower = word.toLowerCase();
    const fits = (each: string) => (fuzzy ? each.toLowerCase().includes(lower) : each === word);
    const all = await (this.isFollowed ? this.undone(word, fuzzy) : this.committed(word, fuzzy));
    const isMeant = ({ kind, id }: CodeSymbol) =>
      isTextKind(kind) ? id === name : kind !== 'module';
    const named = all.filter(({ symbol }) => isMeant(symbol) && fits(symbol.name));
    const symbols = named.map(({ symbol }) => symbol);
    const exact = new Set(calledAmong(symbols, name));
    const isExact = ({ symbol }: PastSymbol): boolean => exact.has(symbol);
    return [...named.filter(isExact), ...(fuzzy ? named.filter((each) => !isExact(each)) : [])];
  }

  /** The symbol that a name means today, under whatever name it had then. */
  formerSelf(name: string, filePath: string | undefined): PastSymbol | undefined {
    const { query, history, point } = this;
    const [only, second] = query.read((graph) => meantBy(graph, name, filePath));
    const id = only && !second ? only.symbol.id : name;
    const state = stateAt(history.records, query.checkout, id, point);
    return state?.last || this.isFollowed ? this.shown(state?.version) : undefined;
  }

  async fileAt(path: string): Promise<{ text: string; label: string } | undefined> {
    const { commit, query, history, point } = this;
    const committed = commit && (await new CommittedFiles(query, commit).text(path));
    const file = this.isFollowed
      ? await followedFileAt(query, history.records, point, { path, committed })
      : fromCommit(committed);
    const labels = {
      disk: this.label,
      commit: `commit ${commit?.slice(0, 10)}`,
      rebuilt: `${this.label}, rebuilt from its saved symbols`,
    };
    return file && { text: file.text, label: labels[file.from] };
  }

  private get isFollowed(): boolean {
    const { point, commit, history, root } = this;
    const { repoId } = this.query.checkout;
    if (point.commit) return false;
    if (point.episode) return true;
    const isRead = commit === undefined || history.records.commit(repoId, commit) !== undefined;
    return isRead && point.at >= statSync(root).birthtimeMs;
  }

  private async undone(word: string, fuzzy: boolean): Promise<PastSymbol[]> {
    const { query, point } = this;
    const { records } = this.history;
    const { checkout } = query;
    const current = query.read((graph) =>
      fuzzy
        ? graph.nodesWhere('checkout_id = ? AND instr(lower(name), lower(?))', checkout.id, word)
        : graph.named(word),
    );
    const symbols = current.slice(0, MAX_NAMESAKES).map(({ symbol }) => symbol);
    const today = new Map(symbols.filter((each) => !isField(each)).map((each) => [each.id, each]));
    const recorded = recordedNamed(records, checkout.repoId, word, fuzzy);
    const found = new Map<string, PastSymbol>();
    for (const id of new Set([...today.keys(), ...recorded])) {
      const state = stateAt(records, checkout, id, point);
      const symbol = today.get(id);
      const then = state?.hasChanged
        ? this.shown(state.version)
        : symbol && (await this.unchanged(symbol));
      if (then) found.set(then.symbol.id, then);
    }
    // Fields have no records, so they are read from their files as those were.
    for (const path of new Set(symbols.filter(isField).map(({ file_path }) => file_path))) {
      const file = await this.fileAt(path);
      for (const each of file ? await this.symbolsIn(path, file.text) : []) {
        if (isField(each.symbol)) found.set(each.symbol.id, each);
      }
    }
    return [...found.values()];
  }

  private async unchanged(symbol: CodeSymbol): Promise<PastSymbol> {
    const lines = (await this.query.source(symbol.file_path)).split('\n');
    return alone(symbol, lines.slice(symbol.start_line - 1, symbol.end_line).join('\n'));
  }

  private shown(version: RecordedVersion | undefined): PastSymbol | undefined {
    const source = this.history.records.source(version?.source ?? null);
    return version && source !== undefined ? alone(version.symbol, source) : undefined;
  }

  private async committed(word: string, fuzzy: boolean): Promise<PastSymbol[]> {
    const { query, commit } = this;
    if (commit === undefined) return [];
    const files = new CommittedFiles(query, commit);
    const found: PastSymbol[] = [];
    for (const path of await files.holding(word, fuzzy)) {
      const text = await files.text(path);
      if (text === undefined) continue;
      found.push(...(await this.symbolsIn(path, text)));
    }
    return found;
  }

  private async symbolsIn(path: string, text: string): Promise<PastSymbol[]> {
    const { services, signal } = this.query;
    return (await services.checkouts.symbolsAndFieldsOf(path, text, signal)).map((each) => {
      const { key, name, qualifiedName: qualified_name, kind, signature } = each;
      const place = { file_path: path, start_line: each.startLine, end_line: each.endLine };
      return {
        symbol: { id: symbolId(path, key), name, qualified_name, kind, ...place, signature },
        text,
      };
    });
  }
}

function alone(symbol: CodeSymbol, source: string): PastSymbol {
  const first_line = symbol.start_line;
  const end_line = first_line + source.split('\n').length - 1;
  return {
    symbol: { ...symbol, end_line },
    text: '\n'.repeat(first_line - 1) + source,
    first_line,
  };
}
