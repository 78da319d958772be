import { Recent } from '../../platform/collections';
import type { GitLocation } from '../../platform/git/location';
import { blobChangesOf, GitObjects, RAW_DIFF } from '../../platform/git/objects';
import { runGit, tryGit } from '../../platform/git/run-git';
import { fnv } from '../../platform/hash';
import { statInPlace } from '../../platform/paths';
import type { SettingsStore } from '../../platform/settings/store';
import { decodeText } from '../../platform/text';
import { wordsIn, type Threat } from '../breaks/threats';
import { looksBinary } from '../files/content-checks';
import { mayBeIndexed } from '../files/file-kinds';
import { readSourceText } from '../files/source-file';
import { differencesFrom } from '../impact/revisions';

/** One side of a merge: a worktree as it is now, or else a commit. */
export interface Tip {
  branch: string | null;
  root: string | null;
  commit: string;
}

/** How one side has changed a file since the common ancestor. Its lines end in `\n`. */
export class ChangedFile {
  readonly hash: number;
  threat: Threat | undefined;
  private knownWords: Set<string> | undefined;

  /** `isUnread`: one of its versions is there, but is too large or no text. */
  constructor(
    readonly path: string,
    readonly before: string | undefined,
    readonly after: string | undefined,
    readonly isUnread = false,
  ) {
    this.hash = fnv(after ?? '\0', fnv(path));
  }

  get words(): ReadonlySet<string> {
    return (this.knownWords ??= new Set(wordsIn(this.after ?? '')));
  }
}

export type Changes = ReadonlyMap<string, ChangedFile>;

interface Listing {
  root: string | null;
  /** Those that may differ. */
  paths: Promise<Set<string>>;
  files: Map<string, Promise<ChangedFile | undefined>>;
}

const UNREAD = Symbol('unread');
type Text = string | undefined | typeof UNREAD;

/** Reads what each side has changed. Git lists that once, and saves keep the list current. */
export class ChangeReader {
  private readonly listings = new Recent<Listing>(64);
  private readonly bases = new Recent<Promise<string | undefined>>(500);
  private readonly objects = new Map<string, GitObjects>();

  constructor(private readonly settings: SettingsStore) {}

  /** Undefined for unrelated histories, and for a shallow clone that lacks it. */
  ancestorOf({ commonDir }: GitLocation, one: string, other: string): Promise<string | undefined> {
    if (one === other) return Promise.resolve(one);
    const key = [one, other].sort().join();
    return this.bases.obtain(key, async () => {
      const found = (await tryGit(commonDir, ['merge-base', one, other]))?.trim();
      // A deeper fetch may bring it.
      if (!found) this.bases.delete(key);
      return found;
    });
  }

  /** Undefined if more than `most` files differ. */
  async changesOf(
    location: GitLocation,
    tip: Tip,
    base: string,
    most: number,
  ): Promise<Changes | undefined> {
    const { root, commit } = tip;
    if (root === null && commit === base) return new Map();
    const key = `${root ?? commit} ${base}`;
    const { paths, files } = this.listings.obtain(key, () => {
      return { root, paths: pathsOf(location, tip, base), files: new Map() };
    });
    try {
      const all = [...(await paths)];
      if (all.length > most) return undefined;
      const read = all.map((path) => {
        if (!files.has(path)) files.set(path, this.read(location, tip, base, path));
        return files.get(path) as Promise<ChangedFile | undefined>;
      });
      const changed = (await Promise.all(read)).flatMap((file) => file ?? []);
      return new Map(changed.map((file) => [file.path, file]));
    } catch (error) {
      this.listings.delete(key);
      throw error;
    }
  }

  /** Without `saved`, anything in the worktree may have changed. */
  changed(root: string, saved?: readonly string[]): void {
    for (const [key, listing] of this.listings) {
      if (listing.root !== root) continue;
      if (!saved) this.listings.delete(key);
      for (const path of saved ?? []) listing.files.delete(path);
      listing.paths = listing.paths.then((paths) => new Set([...paths, ...(saved ?? [])]));
      // Whoever asks next hears of a failure.
      listing.paths.catch(() => undefined);
    }
  }

  /** Ends git's processes. They start again on demand. */
  rest(): void {
    for (const objects of this.objects.values()) objects.close();
    this.objects.clear();
  }

  clear(): void {
    this.rest();
    this.listings.clear();
  }

  private async read(
    location: GitLocation,
    { root, commit }: Tip,
    base: string,
    path: string,
  ): Promise<ChangedFile | undefined> {
    const [before, after] = await Promise.all([
      this.committed(location, base, path),
      root === null ? this.committed(location, commit, path) : this.saved(root, path),
    ]);
    const [was, is] = [before, after].map((text) =>
      typeof text === 'string' ? text.replaceAll('\r\n', '\n') : undefined,
    );
    if (was === is) return undefined;
    return new ChangedFile(path, was, is, before === UNREAD || after === UNREAD);
  }

  private async committed({ commonDir }: GitLocation, commit: string, path: string): Promise<Text> {
    if (!mayBeIndexed(path)) return UNREAD;
    // Run in a worktree, the process would keep Windows from deleting it.
    if (!this.objects.has(commonDir)) this.objects.set(commonDir, new GitObjects(commonDir));
    const blob = await this.objects.get(commonDir)?.blob(`${commit}:${path}`);
    if (!blob) return undefined;
    const isText = blob.bytes.length <= this.settings.current.max_file_bytes;
    return isText && !looksBinary(blob.bytes) ? decodeText(blob.bytes) : UNREAD;
  }

  private saved(root: string, path: string): Text {
    if (!mayBeIndexed(path)) return UNREAD;
    const { max_file_bytes } = this.settings.current;
    const file = statInPlace(root, path) && readSourceText(root, path, max_file_bytes);
    return file && ('text' in file ? file.text : UNREAD);
  }
}

async function pathsOf({ commonDir }: GitLocation, { root, commit }: Tip, base: string) {
  const differences =
    root === null
      ? blobChangesOf(await runGit(commonDir, ['diff-tree', ...RAW_DIFF, base, commit]))
      : await differencesFrom(root, base);
  return new Set(differences.map(({ path }) => path));
}
