import { setImmediate as nextTurn } from 'node:timers/promises';
import { IgnoreRules, mayBeIndexed, type Checkout } from '../../code';
import { blobChangesOf, RAW_DIFF, type BlobChange } from '../../platform/git/objects';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { statInPlace } from '../../platform/paths';
import { isRecorded } from '../diffing/symbol-differ';
import type { FilePair, WholeFile } from '../diffing/protocol';
import type { Baselines, Baseline } from '../store/baselines';
import { blobIdOf, packFile } from '../store/packing';
import { SLICE_ROWS, type DraftEpisode } from '../store/writer';
import { UNREAD, type Write } from '../store/writes';
import { joinMoves } from './cut-and-paste';
import { deletedAt, type SeenFile } from './seen-files';
import type { RecorderDeps } from './recorder-deps';

type About = Pick<DraftEpisode, 'kind' | 'time' | 'branch' | 'commit_id' | 'message'>;

/** Records what happens to the files of one checkout, against their baselines. */
export class FileEpisodes {
  constructor(
    private readonly deps: RecorderDeps,
    private readonly checkout: Checkout,
    private readonly baselines: Baselines,
  ) {}

  /** Takes the files as they are for the starting point, without an episode. */
  async begin(paths: string[], seen: SeenFile[], commit: string | null): Promise<void> {
    const { readers, records, writer } = this.deps;
    const contents = new Map(seen.map(({ path, content }) => [path, content]));
    const files = [...new Set([...paths, ...contents.keys()])].map((path) => ({
      path,
      content: contents.get(path),
    }));
    const all = await readers.call(
      'baselines',
      this.checkout.root,
      { commit, files },
      files.length / 10,
    );
    writer.atOnce(() => this.baselines.clear());
    for (let from = 0; from < all.length; from += SLICE_ROWS * 5) {
      const slice = all.slice(from, from + SLICE_ROWS * 5);
      writer.atOnce(() => {
        for (const { baseline, contents } of slice) {
          this.baselines.put(baseline);
          records.writes.addContents(this.checkout.repoId, contents);
        }
      });
      await nextTurn();
    }
  }

  /** A committed file that the index has only now begun to read was not just added. */
  async adoptCommitted(paths: string[]): Promise<void> {
    const { repoId, root } = this.checkout;
    const commit = this.baselines.progress()?.commit_id;
    const known = this.baselines.hashes();
    const unknown = new Set(
      paths.filter(
        (path) => !known.has(path) && this.deps.records.savesOf(repoId, path).length === 0,
      ),
    );
    if (!commit || unknown.size === 0) return;
    const listing = recordsOf(await tryGit(root, ['ls-tree', '-r', '-z', commit]));
    this.pass(
      listing.flatMap((record) => {
        const [, blob = '', path = ''] = /^\d+ blob (\w+)\t(.*)/s.exec(record) ?? [];
        return unknown.has(path) ? { path, before: undefined, after: { blob } } : [];
      }),
    );
  }

  /** Leaves out the files that history has as they are, as it does after git's own work. */
  pairsOf(files: SeenFile[]): FilePair[] {
    return files.flatMap(({ path, content: after }) => {
      const before = this.baselines.get(path);
      if (!before) return after ? { path, before, after } : [];
      // What git wrote has no hash yet. Any other file with the same text was saved in another way.
      const isSame =
        after &&
        (before.hash === after.hash ||
          (before.hash === '' && before.blob === blobIdOf(after.text)));
      if (!isSame) return { path, before, after };
      if (before.hash === '') this.put([{ ...before, hash: after.hash }]);
      return [];
    });
  }

  /** What git wrote on its way between two commits, in the files that had no work in them. */
  async pairsBetween(from: string | null, to: string): Promise<FilePair[]> {
    const { root } = this.checkout;
    return (await this.differences(from, to)).flatMap(({ path, before: [old], after }) => {
      const before = this.baselines.get(path);
      // A sparse checkout leaves files out.
      if (before?.blob !== old || (!before && !statInPlace(root, path))) return [];
      return { path, before, after: after === undefined ? undefined : { blob: after } };
    });
  }

  async differences(from: string | null, to: string): Promise<BlobChange[]> {
    if (from === null || from === to) return [];
    const { root } = this.checkout;
    const rules = new IgnoreRules(root, await this.deps.checkouts.ruleSources(this.checkout));
    const changes = blobChangesOf(await tryGit(root, ['diff-tree', ...RAW_DIFF, from, to]));
    return changes.filter(({ path }) => isRecorded(rules, path));
  }

  /** `movesHead` for what git wrote on its way to another commit, which no undo should take back. */
  async record(about: About, files: FilePair[], movesHead = false): Promise<void> {
    if (files.length === 0) return;
    const { readers, records, writer } = this.deps;
    const { repoId, root } = this.checkout;
    const isSave = about.kind === 'working_tree';
    const { changes, baselines } = await readers.call(
      'compare',
      root,
      { files, isSave },
      files.length,
    );
    const drafts = movesHead ? [] : await this.writesOf(files, about.time);
    let writes: Write[] = [];
    const advance = (episode_id: number | null): void => {
      writes = drafts.map(({ contents, ...draft }) => {
        records.writes.addContents(repoId, contents);
        return records.writes.add({ ...draft, episode_id });
      });
      for (const { path, after } of files) if (!after) this.baselines.delete(path);
      for (const baseline of baselines) this.baselines.put(baseline);
    };
    const paths = isSave ? files.map(({ path }) => path).filter((path) => mayBeIndexed(path)) : [];
    if (paths.length + changes.length === 0) {
      writer.atOnce(() => advance(null));
      return this.deps.onWrites(writes);
    }

    const position = writer.nextPosition(repoId, about.time);
    const joined = isSave ? joinMoves(records, this.checkout, about.time, changes) : changes;
    const id = await writer.add({ ...about, repo_id: repoId, root, position }, joined, (id) => {
      advance(id);
      writer.addSavedFiles(repoId, id, paths);
    });
    this.deps.announce(id);
    this.deps.onWrites(writes);
  }

  /** Records how these files differ from a commit, whatever their baselines are. */
  async recordAgainst(commit: string, about: About, files: SeenFile[]): Promise<void> {
    const objects = this.deps.readers.objectsOf(this.checkout.root);
    for (const { path } of files) {
      const committed = await objects.blob(`${commit}:${path}`);
      this.pass([{ path, before: undefined, after: committed && { blob: committed.id } }]);
    }
    await this.record(about, this.pairsOf(files));
  }

  /** Moves baselines on without an episode, for a change that a commit already tells. */
  pass(files: FilePair[]): void {
    this.deps.writer.atOnce(() => {
      for (const { path, after } of files) {
        const plain = { path, hash: '', text: null, outline: null };
        if (!after) this.baselines.delete(path);
        else if ('blob' in after) this.baselines.put({ ...plain, blob: after.blob });
        else
          this.baselines.put({
            ...plain,
            hash: after.hash,
            blob: blobIdOf(after.text),
            text: packFile(after.text),
          });
      }
    });
  }

  /** Code that is committed is not half typed, whatever the parser makes of it. */
  async acceptCommitted(commit: string): Promise<void> {
    const objects = this.deps.readers.objectsOf(this.checkout.root);
    for (const baseline of this.baselines.held()) {
      const committed = baseline.text && (await objects.blob(`${commit}:${baseline.path}`));
      if (committed?.id === baseline.blob) this.put([{ ...baseline, outline: null }]);
    }
  }

  private async writesOf(files: FilePair[], time: number) {
    const { readers, records } = this.deps;
    const { repoId, root } = this.checkout;
    const read = ({ after }: FilePair) => (after && 'hash' in after ? after : undefined);
    const stored = files
      .flatMap((file) => [file.before?.hash, read(file)?.hash])
      .filter((hash): hash is string => !!hash && records.writes.hasContent(repoId, hash));
    const commit = this.baselines.progress()?.commit_id ?? null;
    const whole = await readers.call('wholeFiles', root, { files, commit, stored }, files.length);
    return files.flatMap((file, index) => {
      const { before: before_hash, contents } = whole[index] as WholeFile;
      const after_hash = read(file)?.hash ?? (file.after ? UNREAD : null);
      const written_at = read(file)?.writtenAt ?? deletedAt(root, file.path);
      const write = { repo_id: repoId, root, path: file.path, time, written_at };
      return before_hash === after_hash ? [] : { ...write, before_hash, after_hash, contents };
    });
  }

  private put(baselines: Baseline[]): void {
    this.deps.writer.atOnce(() => baselines.forEach((each) => this.baselines.put(each)));
  }
}
