import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CairnError } from '../../../platform/errors';
import { freeName } from '../../../platform/file-names';
import { editMarkdownBytes, type MarkdownEdit } from '../../../platform/front-matter';
import type { Platform } from '../../../platform/platform';
import { renamePatiently } from '../../../platform/rename';
import { refuseMasking } from '../../../platform/secrets';
import { SerialQueue } from '../../../platform/serial-queue';
import { clipped } from '../../../platform/wording';
import type { Embedder } from '../../../search';
import type { Folders } from '../../files/folders';
import { Follower, type FileChange } from '../../files/follower';
import { BrainIndex, type Archived, type DocumentChange } from './store/brain-index';
import type { Document, DocumentKind } from './store/document';
import { Meta } from './store/meta';
import { ARCHIVED, documentPath, isDocumentPath } from './store/paths';
import { Usage } from './store/usage';

export type BrainHost = Platform & { embedder: Embedder };

export const GLOBAL = 'global';
export const GLOBAL_PREFIX = 'global:';

/**
 * One brain: its files, and all that is known about them. Documents are named by their path. Every
 * write is synchronous, so two can never interleave, and is on the disk and indexed on return.
 */
export class Brain {
  /** Undefined for the global brain. */
  readonly repoId: string | undefined;
  readonly index: BrainIndex;
  readonly usage: Usage;
  /** The log and the synonyms. */
  readonly meta: Meta;

  /** Two ingests of one source must not mix their chunks. */
  readonly ingests = new SerialQueue();
  private readonly follower: Follower;

  constructor(
    /** A repository's id, or `global`. */
    readonly id: string,
    public folders: Folders,
    databasePath: string,
    private readonly host: BrainHost,
    private readonly onChanges: (changes: DocumentChange[]) => void,
  ) {
    this.repoId = id === GLOBAL ? undefined : id;
    this.index = new BrainIndex(databasePath, this.idOf(''), host);
    this.usage = new Usage(id, host);
    this.meta = new Meta(() => this.folders, host);
    const update = (files: FileChange[]): void => onChanges(this.index.update(files));
    this.follower = new Follower(folders, host, update, this.index.stamps());
  }

  /** Whether a file, or without one the next that is written, lies in a folder of the user's. */
  isAttached(path?: string): boolean {
    const { roots } = this.folders;
    const found = path === undefined ? undefined : this.folders.find(path);
    return roots.length > 1 && found?.absolute !== join(roots.at(-1)!, path ?? '');
  }

  idOf(path: string): string {
    return this.repoId ? path : GLOBAL_PREFIX + path;
  }

  /** Resolves when the index holds every edit made by hand before the call. */
  caughtUp(): Promise<void> {
    return this.follower.caughtUp();
  }

  /** Without the archived ones. */
  documents(kind?: DocumentKind): Document[] {
    const all = [...this.index.byPath.values()];
    return kind ? all.filter((document) => document.kind === kind) : all;
  }

  /** As its file is now. The path may lack `.md`, or be a bare name. */
  get(given: string): Document | undefined {
    const asked = documentPath(given);
    const path = this.index.byPath.has(asked) ? asked : (this.index.named(asked)?.path ?? asked);
    this.follower.refresh([path]);
    return this.index.byPath.get(path);
  }

  require(path: string): Document {
    const document = this.get(path);
    if (document) return document;
    const id = this.idOf(clipped(path, 200));
    if (this.archived(path).length > 0) {
      throw new CairnError('not_found', `${id} is archived.`, {
        agent: 'restore_memory brings it back.',
        window: 'Restore it from the archive.',
      });
    }
    const fix = `Use a memory's id as recall lists it. One in the global brain begins with ${GLOBAL_PREFIX}`;
    throw new CairnError('not_found', `The brain "${this.id}" has no document ${id}.`, fix);
  }

  bodyOf({ path }: Document): string {
    return this.index.bodyOf(path);
  }

  /** All of a file, also an archived one. */
  bytesOf(path: string): Buffer {
    return readFileSync(this.locate(path));
  }

  /** Makes or replaces a file, whose content `writeFrontMatter` can give. */
  write(given: string, content: string | Buffer): Document {
    const path = documentPath(given);
    if (!isDocumentPath(path) || ARCHIVED.test(path)) {
      const fix = 'Give the path of a Markdown file under memory/, chunks/ or wiki/.';
      throw new CairnError('invalid_path', `${clipped(given, 200)} cannot be a document.`, fix);
    }
    this.index.requireOpen();
    this.folders.write(path, content);
    this.follower.refresh([path], { force: true });
    return this.require(path);
  }

  /** `<stem>.md`, or else `<stem>-2.md` and so on: one that no file has, live or archived. */
  freePath(stem: string): string {
    const archived = new Set(this.archived().map(({ document }) => document.path));
    const isTaken = (path: string): boolean =>
      archived.has(path) || Boolean(this.index.named(path) ?? this.folders.find(path));
    const free = freeName(stem, (name) => isTaken(`${name}.md`));
    return `${free}.md`;
  }

  /** Changes only what `edit` names. With a `version`, only a file that is still at that one. */
  edit(given: string, edit: MarkdownEdit, version?: string): Document {
    const { path } = this.require(given);
    if (version !== undefined) this.follower.refresh([path], { force: true });
    const current = this.require(path);
    if (version !== undefined && version !== current.version) throw outdated(current, version);
    const bytes = this.bytesOf(path);
    const edited = editMarkdownBytes(bytes, edit, path);
    refuseMasking(bytes.toString(), edited.toString(), path);
    return edited.equals(bytes) ? current : this.write(path, edited);
  }

  /** Gives the file's new path, which `restore` takes. */
  archive(given: string): string {
    const { path } = this.require(given);
    let seconds = Math.floor(this.host.clock.now() / 1000);
    while (this.folders.find(`${path}.archived-${seconds}`)) seconds++;
    const suffix = `.archived-${seconds}`;
    const file = this.locate(path);
    renamePatiently(file, file + suffix);
    this.follower.refresh([path, path + suffix]);
    return path + suffix;
  }

  /** Archives it as something that does not hold, so what it superseded returns. */
  forget(path: string): string {
    this.usage.record(path, 'forgotten');
    return this.archive(path);
  }

  /** Newest first: all, or those that a document's path or an archived file's names. */
  archived(given?: string): Archived[] {
    const path = given && documentPath(given);
    return [...this.index.archived.values()]
      .filter((each) => !path || each.path === path || each.document.path === path)
      .sort((a, b) => b.archivedAt - a.archivedAt);
  }

  /** Never replaces a file: if the document's path has been taken since, it gets another. */
  restore(given: string): Document {
    const [latest] = this.archived(given);
    if (!latest) {
      const message = `The archive of the brain "${this.id}" has no ${clipped(given, 200)}.`;
      throw new CairnError('not_found', message, 'Give the id that the document had.');
    }
    const { path: former } = latest.document;
    const path = this.folders.find(former) ? this.freePath(former.slice(0, -'.md'.length)) : former;
    const file = this.locate(latest.path);
    renamePatiently(file, file.slice(0, -latest.path.length) + path);
    this.follower.refresh([latest.path, path]);
    return this.require(path);
  }

  /** Deletes a file for good, live or archived, and nothing else. */
  erase(given: string): void {
    const path = documentPath(given);
    rmSync(this.locate(path));
    this.follower.refresh([path]);
  }

  /** Takes a file out of the index until it changes or is written, and leaves it on the disk. */
  unindex(given: string): void {
    const path = documentPath(given);
    this.follower.refresh([path]);
    if (!this.index.byPath.has(path)) return;
    this.onChanges(this.index.update([[path, this.folders.find(path)]], { hidden: true }));
  }

  /** Reads a file into the index again, also after `unindex`. */
  reindex(path: string): void {
    this.follower.refresh([documentPath(path)], { force: true });
  }

  moveTo(folders: Folders): Promise<void> {
    this.folders = folders;
    this.follower.moveTo(folders);
    return this.caughtUp();
  }

  close(): void {
    this.follower.close();
    this.index.close();
  }

  private locate(given: string): string {
    this.index.requireOpen();
    const path = documentPath(given);
    const found = isDocumentPath(path) ? this.folders.find(path) : undefined;
    if (found) return found.absolute;
    const message = `The brain "${this.id}" has no file ${clipped(path, 200)}.`;
    throw new CairnError('not_found', message, 'It may have just been moved or deleted.');
  }
}

function outdated({ id, version }: Document, given: string): CairnError {
  return new CairnError(
    'conflict',
    `${id} has changed since version ${clipped(given, 40)}. Nothing was saved.`,
    'Read it again, and send your change with the version that you then get.',
    { version },
  );
}
