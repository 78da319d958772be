import { prepared, type Database } from '../../../platform/database/connection';
import { SerialQueue } from '../../../platform/serial-queue';
import { TimeSlicer } from '../../../platform/slices';
import { Shortlist, wordsOf, type Vector, type Vocabulary } from '../../../search';
import type { Checkout } from '../../checkout';
import type { Graph, Node } from '../../graph/reading/graph';
import type { SymbolKind } from '../../model';
import { EMBEDDED_KINDS } from './passages';

export interface Scope {
  includes: (path: string) => boolean;
  kind?: SymbolKind;
}

/** How near symbols are to one query by their words: 0 for no more than usual, about 1 at most. */
export interface Estimate {
  /** Undefined for a kind of symbol that is not embedded. */
  of(node: Node): number | undefined;
  /** The nearest first. */
  nearest(graph: Graph, count: number, scope: Scope): Node[];
}

interface FileWords {
  stamp: string;
  rows: number[];
  kinds: SymbolKind[];
  /** Ids in the vocabulary: for each symbol, those of its name and then its others. */
  words: Uint32Array;
  /** Where each of those runs starts, and where the last ends. */
  starts: Uint32Array;
}

const NAME_WEIGHT = 3;
/** Of a signature and of a doc comment, whose start says the most. */
const MAX_TEXT_LENGTH = 200;
const ROUND_SIZE = 128;

/**
 * The words in the names, signatures and doc comments of a checkout's functions and types. Their
 * vectors say which few symbols are worth the model's reading.
 */
export class WordTable {
  private readonly files = new Map<string, FileWords>();
  /** By a word's id, how many symbols have it. */
  private readonly uses = new Map<number, number>();
  private readonly updates = new SerialQueue();
  private readonly closing = new AbortController();
  private symbolCount = 0;
  private revision: number | undefined;

  constructor(
    private readonly database: Database,
    readonly checkout: Checkout,
    readonly vocabulary: Vocabulary,
  ) {}

  /** The share of its words that have a vector. It is rounded down, so that 1 means all. */
  get coverage(): number {
    if (this.revision === undefined) return 0;
    return Math.floor(1000 * (1 - this.lacking().length / (this.uses.size || 1))) / 1000;
  }

  get isEmpty(): boolean {
    return this.symbolCount === 0;
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  lacking(): number[] {
    return [...this.uses.keys()].filter((id) => !this.vocabulary.isEmbedded(id));
  }

  /** Reads the files whose symbols have changed. It asks no model. */
  update(): Promise<void> {
    return this.updates.share(() => this.unlessClosed((slicer) => this.readChanged(slicer)));
  }

  /** Has the lacking words embedded. It stops early, and quietly, if the model fails or is replaced. */
  fill(onProgress?: (done: number, total: number) => void): Promise<void> {
    return this.unlessClosed(async (slicer) => {
      const lacking = this.lacking().sort((a, b) => this.uses.get(b)! - this.uses.get(a)!);
      const total = this.uses.size;
      for (let start = 0; start < lacking.length; start += ROUND_SIZE) {
        onProgress?.(total - lacking.length + start, total);
        if (!(await this.vocabulary.embed(lacking.slice(start, start + ROUND_SIZE)))) return;
        await slicer.pause();
      }
      onProgress?.(total, total);
    });
  }

  estimateFor(query: Vector): Estimate {
    const { likeness, weights } = this.wordsAgainst(query);
    // As if the words were at right angles, so that no symbol's vector need be made or kept.
    const scoreOf = ({ words, starts }: FileWords, symbol: number): number => {
      let [sum, squares] = [0, 0];
      for (let at = starts[2 * symbol]!; at < starts[2 * symbol + 2]!; at++) {
        const id = words[at]!;
        const weight = (weights[id] ?? 0) * (at < starts[2 * symbol + 1]! ? NAME_WEIGHT : 1);
        sum += weight * (likeness[id] ?? 0);
        squares += weight * weight;
      }
      return sum / (Math.sqrt(squares) || 1);
    };
    return {
      of: (node) => {
        const file = this.files.get(node.file.path);
        const symbol = file?.rows.indexOf(node.row) ?? -1;
        return file && symbol >= 0 ? scoreOf(file, symbol) : undefined;
      },
      nearest: (graph, count, { includes, kind }) => {
        const shortlist = new Shortlist<number>(count);
        for (const [path, file] of this.files) {
          if (!includes(path)) continue;
          file.rows.forEach((row, symbol) => {
            if (!kind || file.kinds[symbol] === kind) shortlist.offer(row, scoreOf(file, symbol));
          });
        }
        // A save may have come since the table was read.
        const sql = 'SELECT value FROM json_each(?) CROSS JOIN symbols ON symbols.id = value';
        const rows = graph.column<number>(sql, JSON.stringify(shortlist.keys()));
        return rows.map((row) => graph.node(row));
      },
    };
  }

  close(): void {
    this.closing.abort();
  }

  /** By id: how much nearer each word is than the usual one, and more weight for the rarer. */
  private wordsAgainst(query: Vector): { likeness: Float32Array; weights: Float32Array } {
    const likeness = new Float32Array(this.vocabulary.size);
    const weights = new Float32Array(this.vocabulary.size);
    let [sum, count] = [0, 0];
    const similarityOf = this.vocabulary.similaritiesTo(query);
    for (const [id, uses] of this.uses) {
      const similarity = similarityOf(id);
      if (similarity === undefined) continue;
      sum += likeness[id] = similarity;
      count++;
      weights[id] = Math.sqrt(Math.log(1 + this.symbolCount / (uses + 1)));
    }
    return { likeness: likeness.map((each) => each - sum / (count || 1)), weights };
  }

  private async readChanged(slicer: TimeSlicer): Promise<void> {
    const { database, checkout } = this;
    const revisionSql = 'SELECT revision FROM checkouts WHERE id = ?';
    const revision = prepared<number>(database, revisionSql).pluck().get(checkout.id);
    if (revision === this.revision) return;

    // The same text has other rows once a symbol has gone and come back, and new rows are higher.
    const stampsSql = `SELECT path, hash || ' ' || (SELECT max(id) FROM symbols WHERE file_id = files.id)
      FROM files JOIN ledger USING (checkout_id, path)
      WHERE checkout_id = ? AND NOT is_text ORDER BY path`;
    const stamps = new Map(prepared<[string, string]>(database, stampsSql).raw().all(checkout.id));
    for (const path of this.files.keys()) if (!stamps.has(path)) this.replace(path, undefined);
    for (const [path, stamp] of stamps) {
      if (this.files.get(path)?.stamp !== stamp) this.replace(path, this.read(path, stamp));
      if (slicer.isDue) await slicer.pause();
    }
    this.revision = revision;
  }

  private read(path: string, stamp: string): FileWords {
    const symbols = prepared<[number, SymbolKind, string, string]>(
      this.database,
      `SELECT symbols.id, kind, qualified_name,
         substr(signature, 1, ${MAX_TEXT_LENGTH}) || ' ' || substr(doc, 1, ${MAX_TEXT_LENGTH})
       FROM files JOIN symbols ON file_id = files.id
       WHERE files.checkout_id = ? AND path = ? ORDER BY position`,
    )
      .raw()
      .all(this.checkout.id, path)
      .filter(([, kind]) => EMBEDDED_KINDS.has(kind));
    const [words, starts]: [number[], number[]] = [[], [0]];
    for (const [, , ...texts] of symbols) {
      const seen = new Set<string>();
      for (const text of texts) {
        for (const word of wordsOf(text)) {
          if (!seen.has(word) && !/^\d/.test(word)) words.push(this.vocabulary.idOf(word));
          seen.add(word);
        }
        starts.push(words.length);
      }
    }
    return {
      stamp,
      rows: symbols.map(([row]) => row),
      kinds: symbols.map(([, kind]) => kind),
      words: Uint32Array.from(words),
      starts: Uint32Array.from(starts),
    };
  }

  private replace(path: string, file: FileWords | undefined): void {
    this.count(this.files.get(path), -1);
    this.count(file, 1);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
  }

  private count(file: FileWords | undefined, step: number): void {
    this.symbolCount += step * (file?.rows.length ?? 0);
    for (const id of file?.words ?? []) {
      const uses = (this.uses.get(id) ?? 0) + step;
      if (uses > 0) this.uses.set(id, uses);
      else this.uses.delete(id);
    }
  }

  private async unlessClosed(work: (slicer: TimeSlicer) => Promise<void>): Promise<void> {
    try {
      if (!this.isClosed) await work(new TimeSlicer(this.closing.signal));
    } catch (error) {
      if (!this.isClosed) throw error;
    }
  }
}
