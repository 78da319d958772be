import { prepared, type Database } from '../../../platform/database/connection';
import { Shortlist, similarity, sketchesOf, type Model, type Vector } from '../../../search';
import type { SymbolKind } from '../../model';
import { EMBEDDED_KINDS, PASSAGE_KEY } from './passages';

interface Neighbour {
  row: number;
  similarity: number;
}

/** A symbol that has no vector yet. */
export interface Gap {
  path: string;
  row: number;
  isTest: boolean;
}

export interface Scope {
  includes(path: string): boolean;
  kind?: SymbolKind;
}

interface Embedded {
  row: number;
  kind: SymbolKind;
  vector: Vector;
}

interface FileVectors {
  /** The symbols that have a vector, in the order of `sketches`. */
  rows: number[];
  kinds: SymbolKind[];
  sketches: Uint8Array;
  gaps: Gap[];
}

/** How many vectors are compared in full for each one that is wanted. */
const SHORTLIST_FACTOR = 4;

/** Which of a checkout's symbols have a vector of one model, and a sketch of each. */
export class VectorTable {
  embedded = 0;
  total = 0;

  private readonly files = new Map<string, FileVectors>();

  constructor(
    private readonly database: Database,
    private readonly checkoutId: number,
    readonly model: Model,
  ) {}

  get coverage(): number {
    // Rounded down, so that 1 means all.
    return this.total === 0 ? 1 : Math.floor((1000 * this.embedded) / this.total) / 1000;
  }

  /** The files of the graph, and those that the table still holds although they have gone. */
  paths(): Set<string> {
    const sql = 'SELECT path FROM files WHERE checkout_id = ? AND NOT is_text ORDER BY path';
    const current = prepared<string>(this.database, sql).pluck().all(this.checkoutId);
    return new Set([...current, ...this.files.keys()]);
  }

  /** Reads a file's symbols again. Returns those that lack a vector. */
  reread(path: string): Gap[] {
    const symbols = prepared<[number, SymbolKind, string, number]>(
      this.database,
      `SELECT symbols.id, kind, ${PASSAGE_KEY}, is_test OR in_test
       FROM files JOIN symbols ON file_id = files.id
       WHERE files.checkout_id = ? AND path = ? ORDER BY position`,
    ).raw();
    const file: Omit<FileVectors, 'sketches'> = { rows: [], kinds: [], gaps: [] };
    const vectors: Vector[] = [];
    const wanted = symbols
      .all(this.checkoutId, path)
      .filter(([, kind]) => EMBEDDED_KINDS.has(kind));
    const known = this.model.vectorsOf(wanted.map(([, , key]) => key));
    for (const [index, [row, kind, , isTest]] of wanted.entries()) {
      const vector = known[index];
      if (vector) {
        file.rows.push(row);
        file.kinds.push(kind);
        vectors.push(vector);
      } else {
        file.gaps.push({ path, row, isTest: isTest === 1 });
      }
    }
    this.replace(path, { ...file, sketches: sketchesOf(vectors) });
    return file.gaps;
  }

  /** Takes in the vector that a symbol has just been given. */
  fill({ path, row }: Gap): void {
    const file = this.files.get(path);
    const [symbol] = this.embeddedAmong([row]);
    if (!file?.gaps.some((gap) => gap.row === row) || !symbol) return;
    this.replace(path, {
      rows: [...file.rows, row],
      kinds: [...file.kinds, symbol.kind],
      sketches: Buffer.concat([file.sketches, sketchesOf([symbol.vector])]),
      gaps: file.gaps.filter((gap) => gap.row !== row),
    });
  }

  /** The nearest first. The table may lag behind a save, but what it returns is true of the graph. */
  nearest(query: Vector, count: number, scope: Scope): Neighbour[] {
    const shortlist = new Shortlist<number>(query, count * SHORTLIST_FACTOR);
    for (const [path, { rows, kinds, sketches }] of this.files) {
      if (!scope.includes(path)) continue;
      rows.forEach((row, index) => {
        if (!scope.kind || kinds[index] === scope.kind) shortlist.offer(row, sketches, index);
      });
    }
    return this.compare(query, shortlist.keys()).slice(0, count);
  }

  /** Those of these symbols that have a vector, the nearest first. */
  compare(query: Vector, rows: readonly number[]): Neighbour[] {
    return this.embeddedAmong(rows)
      .map(({ row, vector }) => ({ row, similarity: similarity(query, vector) }))
      .sort((a, b) => b.similarity - a.similarity);
  }

  private embeddedAmong(rows: readonly number[]): Embedded[] {
    const sql = `SELECT symbols.id, kind, ${PASSAGE_KEY}
      FROM json_each(?) CROSS JOIN symbols ON symbols.id = value`;
    const symbols = prepared<[number, SymbolKind, string]>(this.database, sql)
      .raw()
      .all(JSON.stringify(rows));
    const vectors = this.model.vectorsOf(symbols.map(([, , key]) => key));
    return symbols.flatMap(([row, kind], index) => {
      const vector = vectors[index];
      return vector && EMBEDDED_KINDS.has(kind) ? { row, kind, vector } : [];
    });
  }

  private replace(path: string, file: FileVectors): void {
    const { rows = [], gaps = [] } = this.files.get(path) ?? {};
    this.embedded += file.rows.length - rows.length;
    this.total += file.rows.length + file.gaps.length - rows.length - gaps.length;
    if (file.rows.length + file.gaps.length > 0) this.files.set(path, file);
    else this.files.delete(path);
  }
}
