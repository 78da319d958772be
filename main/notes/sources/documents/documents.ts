import {
  checkoutAt,
  IgnoreRules,
  Ledger,
  type Checkout,
  type CheckoutRef,
  type CodeIndex,
} from '../../../code';
import { within } from '../../../platform/clock';
import { CairnError, nothingIfRefused } from '../../../platform/errors';
import { recordsOf, tryGit } from '../../../platform/git/run-git';
import { pathInside } from '../../../platform/paths';
import type { Platform } from '../../../platform/platform';
import type { Caller } from '../../../platform/registry/operation';
import { SerialQueue } from '../../../platform/serial-queue';
import type { VectorHost } from '../../../search';
import type { NoteRef } from '../../anchors/anchor';
import type { Anchors } from '../../anchors/anchors';
import type { Note } from '../../note';
import type { ListedSource } from '../../notes';
import type { Listing } from '../../view';
import { CheckoutDocuments, type DocumentNote, type MemoryFolder } from './checkout-documents';
import { kindOf } from './kinds';

/** What the descriptions of the agents say. */
export interface Clients {
  memoryFolders: (project: string) => MemoryFolder[];
  /** Those of a project's documents that this client reads by itself, when it works in `folder`. */
  loadedBy: (
    client: string,
    files: ReadonlyMap<string, { includes: string[]; isLink?: true }>,
    folder: string,
  ) => ReadonlySet<string>;
}

interface Followed {
  checkout: Checkout;
  documents: CheckoutDocuments;
  rules: IgnoreRules;
  anchoring: SerialQueue;
  /** Ends with the anchoring, or sooner where that is long. */
  briefly: Promise<unknown>;
  isDated: boolean;
}

/** An answer waits this long after a document changed for its notes to be anchored. */
const ANCHORING_WAIT_MS = 1000;

/** Decision records, agents' instructions and Claude Code's memory, as notes that are only read. */
export class Documents implements ListedSource {
  readonly title = "The project's documents";

  private readonly followed = new Map<string, Followed>();
  private readonly anchored = new WeakSet<Note>();
  private isClosed = false;

  constructor(
    private readonly host: Platform & VectorHost,
    private readonly index: CodeIndex,
    private readonly anchors: Anchors,
    private readonly clients: Clients,
  ) {
    const refuse = ({ id }: NoteRef): never => {
      throw new CairnError(
        'refused',
        `${id} is in a document, which Cairn only reads.`,
        'Edit its file.',
      );
    };
    anchors.defineKind('document', {
      describe: (ref) => {
        const note = this.find(ref)?.note;
        return note && !note.details?.status ? { title: note.summary, text: note.text } : undefined;
      },
      caughtUp: async (repoId) => {
        for (const { checkout } of this.ofRepository(repoId)) await this.list(checkout);
      },
      isKnownTo: (ref, reader) => {
        const found = this.find(ref);
        return found !== undefined && this.isLoaded(found.followed, reader)(found.note);
      },
      // Nothing can be done about them in the Inbox, and answers say that they are stale.
      isDormant: () => true,
      edit: refuse,
      retire: refuse,
      revert: refuse,
    });
    index.onApplied(({ checkout, kind, files }) => {
      if (kind === 'save' && !files.some(({ file_path }) => kindOf(file_path))) return;
      const followed = this.followed.get(checkout.root);
      if (followed) followed.documents.indexed = this.indexedIn(checkout);
      this.update(checkout, kind === 'index').catch((error) => this.report(error));
    });
    host.events.on('repository_changed', ({ repo_id, change }) => {
      if (change === 'removed') this.release(repo_id);
    });
    index.onWorktreeRemoved(({ repoId }) => this.release(repoId, index.checkouts.rootsOf(repoId)));
    host.events.on('repository_moved', ({ repo_id }) => this.release(repo_id));
  }

  /** A reader is not given what it loads itself, nor a decision that does not hold. */
  async list(place: CheckoutRef | undefined, reader?: Caller): Promise<Listing> {
    if (!place) return { problems: [] };
    const checkout =
      this.followed.get(place.root)?.checkout ??
      (await this.index.checkouts
        .open({ repo_id: place.root }, { transport: 'internal' })
        .catch(nothingIfRefused));
    if (!checkout) return { problems: [] };
    const followed = await this.update(checkout);
    const { index, problems } = followed.documents;
    if (index.byId.size === 0) return { problems };
    await followed.briefly;
    await this.anchors.caughtUp(place.repoId);
    const isLoaded = reader && this.isLoaded(followed, reader);
    const hides = (note: Note): boolean =>
      note.source === 'document' &&
      Boolean(note.details?.status ?? isLoaded?.(note as DocumentNote));
    return { index, problems, hides: reader && hides };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const { documents, anchoring } of this.followed.values()) {
      documents.index.vectors.clear();
      await anchoring.ended();
    }
  }

  private async update(checkout: Checkout, isAfterRun = false): Promise<Followed> {
    const { checkouts } = this.index;
    const { repoId, root } = checkout;
    const rules = new IgnoreRules(root, await checkouts.ruleSources(checkout));
    let followed = this.followed.get(root);
    const isNew = !followed;
    if (!followed) {
      const main = checkouts.refOf(repoId, { transport: 'internal' });
      const documents = new CheckoutDocuments(
        this.host,
        root,
        this.clients.memoryFolders(main.root),
      );
      documents.indexed = this.indexedIn(checkout);
      const [anchoring, briefly] = [new SerialQueue(), Promise.resolve()];
      followed = { checkout, documents, rules, anchoring, briefly, isDated: false };
      this.followed.set(root, followed);
    }
    Object.assign(followed, { checkout, rules });
    if (followed.documents.update(rules) || isNew || isAfterRun) {
      const own = followed;
      const work = own.anchoring.share(() => this.anchor(own).catch((error) => this.report(error)));
      followed.briefly = within(this.host.clock, ANCHORING_WAIT_MS, work);
    }
    return followed;
  }

  private async anchor(followed: Followed): Promise<void> {
    const { documents, checkout } = followed;
    const { repoId, root } = checkout;
    // Until the first index is whole, a document may only seem to be missing.
    if (!checkoutAt(this.host.indexDb, root)?.complete) return;
    if (!followed.isDated && checkout.isGit) await this.date(followed);
    for (const ref of this.anchors.ofKind(repoId, 'document')) {
      if (!this.isClosed && !this.find(ref)) this.anchors.remove(ref);
    }
    for (const note of [...documents.index.byId.values()]) {
      if (this.isClosed) return;
      if (this.anchored.has(note) || note.details?.status) continue;
      const request = { declared: [], text: note.text, root, asOf: note.indexedAt };
      await this.anchors.set({ kind: 'document', repoId, id: note.id }, request);
      this.anchored.add(note);
    }
  }

  /** A committed document is as old as its commit, and speaks of the code of that day. */
  private async date(followed: Followed): Promise<void> {
    const { documents, checkout } = followed;
    const { files } = documents;
    const paths = documents.indexed.filter((path) => files.has(path)).slice(0, 200);
    followed.isDated = true;
    if (paths.length === 0) return;
    const git = async (...args: [string, ...string[]]) =>
      recordsOf(await tryGit(checkout.root, [...args, '--', ...paths]));
    const modified = new Set(await git('ls-files', '-z', '--modified'));
    let at = 0;
    for (const record of await git(
      'log',
      '-z',
      '--name-only',
      '--no-renames',
      '--relative',
      '--format=/%ct',
    )) {
      const path = record.trim();
      const stamp = files.get(path)?.stamp;
      if (path.startsWith('/')) at = Number(path.slice(1)) * 1000;
      else if (stamp && !modified.has(path) && !documents.committedAt.has(path))
        documents.committedAt.set(path, { stamp, at });
    }
    if (!this.isClosed) documents.update(followed.rules, true);
  }

  private isLoaded(
    { checkout: { root }, documents }: Followed,
    { client = '', cwd = root }: Caller,
  ) {
    const loaded = this.clients.loadedBy(client, documents.files, pathInside(root, cwd) ?? '');
    return ({ paths }: DocumentNote): boolean => paths.some((path) => loaded.has(path));
  }

  private indexedIn({ id }: Checkout): string[] {
    return [...new Ledger(this.host.indexDb, id).sourceHashes().keys()]
      .filter((path) => kindOf(path))
      .sort();
  }

  private find({ repoId, id }: NoteRef): { followed: Followed; note: DocumentNote } | undefined {
    for (const followed of this.ofRepository(repoId)) {
      const note = followed.documents.index.byId.get(id);
      if (note) return { followed, note };
    }
    return undefined;
  }

  private ofRepository(repoId: string): Followed[] {
    return this.index.checkouts.rootsOf(repoId).flatMap((root) => this.followed.get(root) ?? []);
  }

  private release(repoId: string, kept: readonly string[] = []): void {
    for (const [root, { checkout, documents }] of this.followed) {
      if (checkout.repoId !== repoId || kept.includes(root)) continue;
      documents.index.vectors.clear();
      this.followed.delete(root);
    }
  }

  private report(error: unknown): void {
    if (!this.isClosed && !(error instanceof CairnError))
      this.host.log.error('Documents were not read', error);
  }
}
