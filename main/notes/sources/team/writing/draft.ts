import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, rewriteText, refuseUndecoded } from '../../../../platform/text';
import { CairnError } from '../../../../platform/errors';
import { undone } from '../../../anchors/reviews';
import { withWikilinks } from '../../../wikilinks';
import { entryMarkdown, type Entry } from '../store/entry';
import {
  editIndex,
  INDEX_FILE,
  removingLine,
  settingLine,
  titleFrom,
  type IndexEdit,
  type IndexLine,
} from '../store/index-file';
import { Snapshot } from '../store/snapshot';
import type { OwnWrites } from './own-writes';

/** What it takes to undo a change to one entry, and to those that linked to it. */
export interface Reversal {
  path: string;
  files: { path: string; before?: string; after?: string }[];
  line: { before?: IndexLine; after?: IndexLine };
}

/** Changes to a store that are to land together. Nothing is written until `land`. */
export class Draft {
  /** The new content of entries, by path. Undefined deletes one. */
  readonly files = new Map<string, Buffer | undefined>();
  /** The entries that it gives today's date. */
  readonly dated = new Set<string>();

  /** Set when the caller keeps a `Reversal`, so that no word that this removes is lost. */
  isReversible = false;
  /** The personal memory that this shares. */
  source: string | undefined;

  private readonly indexEdits: IndexEdit[] = [];

  constructor(
    readonly folder: string,
    readonly before: Snapshot,
    readonly today: string,
    readonly own: OwnWrites,
  ) {}

  /** The store as it would be. */
  get after(): Snapshot {
    const texts = new Map(this.before.texts);
    for (const [path, bytes] of this.files) {
      if (bytes) texts.set(path, decodeText(bytes));
      else texts.delete(path);
    }
    texts.set(INDEX_FILE, editIndex(texts.get(INDEX_FILE) ?? '', this.indexEdits));
    return new Snapshot(texts, this.before.strays);
  }

  /** Writes an entry with today's date. `former` is the entry that it revises or moves. */
  put(given: Entry, { former, title }: { former?: Entry; title?: string } = {}): void {
    const entry = { ...given, date: this.today };
    this.dated.add(entry.path);
    const line = former && this.before.lineOf(former);
    if (former && former.path !== entry.path) this.remove(former.path);
    this.rewrite(entry.path, (text) => {
      const markdown = entryMarkdown(entry);
      return text.includes('\r\n') ? markdown.replaceAll('\n', '\r\n') : markdown;
    });
    const hook = former ? `**UPDATED ${this.today}: ${entry.description}**` : entry.description;
    this.indexEdits.push(settingLine(entry, title ?? line?.title ?? titleFrom(entry.name), hook));
  }

  /** Changes nothing of an entry but its date, and gives it an index line if it has none. */
  redate(entry: Entry): void {
    const line = this.before.lineOf(entry);
    if (entry.date === undefined) return this.put(entry, { title: line?.title });
    this.dated.add(entry.path);
    this.rewrite(entry.path, (text) => text.replace(/^date:.*/m, `date: ${this.today}`));
    const { title = titleFrom(entry.name), hook = entry.description } = line ?? {};
    this.indexEdits.push(settingLine({ ...entry, date: this.today }, title, hook));
  }

  /** Also takes out an index line that links to no file. */
  remove(path: string): void {
    if (this.before.texts.has(path)) this.files.set(path, undefined);
    this.indexEdits.push(removingLine(path));
  }

  /** Points the links to `name` at another entry or, without one, leaves them as plain words. */
  relink(name: string, successor?: string): void {
    for (const entry of this.after.entries) {
      const now = successor && successor !== entry.name ? `[[${successor}]]` : name;
      const relinked = (text: string) =>
        withWikilinks(text, (link) => (link === name ? now : undefined));
      if (relinked(entry.body) !== entry.body) this.rewrite(entry.path, relinked);
    }
  }

  reversalOf(path: string): Reversal {
    const { before, after } = this;
    const both = <Value>(of: (store: Snapshot) => Value) => ({
      before: of(before),
      after: of(after),
    });
    const files = [...this.files.keys()].map((each) => ({
      path: each,
      ...both(({ texts }) => texts.get(each)),
    }));
    return { path, files, line: both(({ index }) => index.find(({ target }) => target === path)) };
  }

  /** What has been written since stays. */
  revert({ path, files, line }: Reversal): void {
    for (const { path: file, before = '', after } of files) {
      const now = this.before.texts.get(file);
      if (now === before || (file !== path && now !== after)) continue;
      if ((now === undefined) !== (after === undefined)) {
        const message = `${path} has been ${now ? 'written anew' : 'deleted'} since.`;
        throw new CairnError('conflict', message, 'Git has its earlier text.');
      }
      this.rewrite(file, (text) => undone(path, before, after ?? '', text));
    }
    const entry = this.after.entry(path);
    if (!entry || !line.before || this.before.lineOf(entry)?.hook !== line.after?.hook) return;
    const { title, hook } = line.before;
    this.indexEdits.push(settingLine({ ...entry, date: entry.date ?? this.today }, title, hook));
  }

  /** The same edits, made to any version of the index: on disk, staged or committed. */
  indexFrom(bytes: Buffer = Buffer.alloc(0)): Buffer {
    return rewriteText(bytes, (text) => editIndex(text, this.indexEdits), INDEX_FILE);
  }

  private rewrite(path: string, change: (text: string) => string): void {
    const onDisk = this.before.texts.has(path) ? readFileSync(join(this.folder, path)) : undefined;
    const bytes = this.files.get(path) ?? onDisk ?? Buffer.alloc(0);
    const checked = (text: string): string => refuseUndecoded(text, change(text), path);
    this.files.set(path, rewriteText(bytes, checked, path));
  }
}
