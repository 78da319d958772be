import { looksBinary, mayBeIndexed } from '../../code';
import { GitObjects } from '../../platform/git/objects';
import { decodeText } from '../../platform/text';
import { outlineOf, type Outline, type ParsedSymbol } from './outline';
import type { Source } from './protocol';

/** Gives none for a text on which the parser fails. */
export type Parse = (path: string, text: string, source: Source) => Promise<ParsedSymbol[]>;

interface Kept {
  outline: Promise<Outline | undefined>;
  length: number;
}

/** What an outline holds besides its text. Uncounted, saves of tiny files would pile up. */
const ENTRY_LENGTH = 1024;

/** Parses each blob once. What one commit changed a file from, an earlier one changed it to. */
export class Outlines {
  private readonly kept = new Map<string, Kept>();
  private readonly repositories = new Map<string, GitObjects>();
  private keptLength = 0;

  constructor(
    private readonly parse: Parse,
    private readonly mostLength: number,
    /** After it, no git process starts, as nothing would end it. */
    private readonly closing?: AbortSignal,
  ) {}

  objectsOf(root: string): GitObjects {
    this.closing?.throwIfAborted();
    const objects = this.repositories.get(root) ?? new GitObjects(root);
    this.repositories.set(root, objects);
    return objects;
  }

  /** Without `read`, git has the text. Undefined for one that is lost, or that is not indexed. */
  of(
    source: Source,
    path: string,
    blob: string,
    read?: () => string,
  ): Promise<Outline | undefined> {
    const key = `${blob} ${path}`;
    const known = this.kept.get(key);
    this.kept.delete(key);
    const kept: Kept = known ?? {
      length: 0,
      outline: (async () => {
        const text = read ? read() : await this.textOf(source, path, blob);
        if (text !== undefined) return this.parsed(source, key, path, text);
        // A later save may bring the text that git lacks.
        this.kept.delete(key);
        return undefined;
      })(),
    };
    this.kept.set(key, kept);
    if (!known) kept.outline.catch(() => this.kept.delete(key));
    return kept.outline;
  }

  closeProcesses(): void {
    for (const objects of this.repositories.values()) objects.close();
  }

  private async textOf(source: Source, path: string, blob: string): Promise<string | undefined> {
    const { bytes } = (await this.objectsOf(source.root).blob(blob)) ?? {};
    if (!bytes || bytes.length > source.maxFileBytes || looksBinary(bytes)) return undefined;
    const text = decodeText(bytes);
    return mayBeIndexed(path, text) ? text : undefined;
  }

  private async parsed(
    source: Source,
    key: string,
    path: string,
    text: string,
  ): Promise<Outline | undefined> {
    const symbols = await this.parse(path, text, source);
    const kept = this.kept.get(key);
    if (kept) {
      kept.length += text.length + ENTRY_LENGTH;
      this.keptLength += text.length + ENTRY_LENGTH;
    }
    for (const [oldest, { length }] of this.kept) {
      if (this.keptLength <= this.mostLength || oldest === key) break;
      this.kept.delete(oldest);
      this.keptLength -= length;
    }
    return symbols.length > 0 ? outlineOf(path, text, symbols) : undefined;
  }
}
