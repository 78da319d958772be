import { setImmediate as nextTurn } from 'node:timers/promises';
import { mayBeIndexed, type Checkout } from '../../code';
import { recordsOf, runGit, tryGit } from '../../platform/git/run-git';
import { whenAborted } from '../../platform/jobs';
import { clipped } from '../../platform/wording';
import type { CommitChanges } from '../diffing/protocol';
import { MICROSECONDS, type DraftEpisode } from '../store/writer';
import { isPartialClone, partialCommitsOf } from './partial-clone';
import type { RecorderDeps } from './recorder-deps';

interface Commit {
  id: string;
  parents: string;
  time: number;
  author: string;
  message: string;
}

interface Placed {
  id: string;
  episode: DraftEpisode;
}

export interface PastControl {
  signal: AbortSignal;
  progress: (done: number, total: number) => void;
  /** Says how many files there are to read, before the first one is. */
  onSized: (files: number) => void;
}

const FORMAT = '--format=%H%n%P%n%ct%n%an%n%B';
const BATCH_COMMITS = 12;
const FEW_COMMITS = 50;
const IMPORT_FILES = 2000;
const MAX_MESSAGE_LENGTH = 2000;
/** A commit's time is cut to whole seconds. */
const ROUNDING_MS = 2000;

/** Brings commits into history. Worktrees share them, so each is read once. */
export class Commits {
  constructor(
    private readonly deps: RecorderDeps,
    private readonly checkout: Checkout,
  ) {}

  /** The commits that a move of HEAD has brought, oldest first. `madeHere` are this checkout's. */
  async readNew(
    { from, to }: { from: string | null; to: string },
    madeHere: ReadonlySet<string>,
    branch: string | null,
  ): Promise<void> {
    const { platform, records, writer } = this.deps;
    const { repoId, root } = this.checkout;
    const range = from === null ? [to] : [to, `^${from}`];
    const unknown = await this.listUnknown(range, platform.settings.current.history_commits);

    const positions = new Map<string, number>();
    const positionOf = (id: string): number =>
      positions.get(id) ?? records.commit(repoId, id)?.position ?? 0;
    const placed = unknown.reverse().map((commit): Placed => {
      const time = Math.min(commit.time, platform.clock.now());
      const isOurs = madeHere.has(commit.id);
      const position = Math.max(
        isOurs ? writer.nextPosition(repoId, time) : time * MICROSECONDS,
        ...commit.parents.split(' ').map((parent) => positionOf(parent) + 1),
      );
      positions.set(commit.id, position);
      return this.place(commit, position, { branch, root: isOurs ? root : null });
    });
    await this.read(placed, (commit, read) =>
      this.add(commit, read, (id) => this.deps.announce(id)),
    );
  }

  /** The latest `count` commits up to `head`, newest first, and again those that lacked blobs. */
  async readPast(
    head: { commit: string; branch: string | null },
    count: number,
    control: PastControl,
  ): Promise<void> {
    const { platform, records, writer } = this.deps;
    const listed = await this.list([head.commit], count);
    const placed: Placed[] = [];
    // Dates can be equal or out of order, but a parent is always listed after its children.
    let ceiling = platform.clock.now() * MICROSECONDS;
    for (const commit of listed) {
      const known = this.knownAs(commit) && records.commit(this.checkout.repoId, commit.id);
      ceiling = Math.min(ceiling - 1, known ? known.position : commit.time * MICROSECONDS);
      if (known || (await this.isImport(commit))) continue;
      placed.push(this.place(commit, ceiling, { branch: head.branch }));
    }
    const { repoId, root } = this.checkout;
    const partial = partialCommitsOf(records, { repoId, root }).map((row) => ({
      id: row.commit_id,
      episodeId: row.id,
    }));
    const total = placed.length + partial.length;
    let done = 0;
    const step = (): void => control.progress(++done, total);
    control.progress(done, total);
    await this.read(placed, (commit, read) => this.add(commit, read, step), control);
    await this.read(
      partial,
      ({ episodeId }, { changes, isPartial }) =>
        writer.complete(repoId, episodeId, changes, isPartial).then(step),
      control,
    );
  }

  /** Marks the commits that HEAD has left behind, and that no branch or tag holds. */
  async markAbandoned(from: string): Promise<void> {
    const { root, repoId } = this.checkout;
    const kept = ['--not', 'HEAD', '--branches', '--tags', '--'];
    const ids = await tryGit(root, ['rev-list', '--max-count=10000', from, ...kept]);
    if (ids) this.deps.writer.markRewritten(repoId, ids.trim().split('\n'), true);
  }

  private async listUnknown(range: string[], count: number): Promise<Commit[]> {
    const listed = await this.list(range, count);
    const ids = listed.map(({ id }) => id);
    this.deps.writer.markRewritten(this.checkout.repoId, ids, false);
    return listed.filter((commit) => !this.knownAs(commit));
  }

  private async list(range: string[], count: number): Promise<Commit[]> {
    // A commit that was rewritten while Cairn was off may have been collected since.
    const flags = ['-z', '--date-order', '--ignore-missing', '--no-notes', '--encoding=UTF-8'];
    const command = ['log', ...flags, FORMAT, `--max-count=${count}`, ...range, '--'] as const;
    return recordsOf(await runGit(this.checkout.root, command)).map((record) => {
      const [id = '', parents = '', seconds, author = '', ...lines] = record.split('\n');
      const message = clipped(lines.join('\n').trim(), MAX_MESSAGE_LENGTH);
      return { id, parents, time: Number(seconds) * 1000, author, message };
    });
  }

  /**
   * A large first commit, such as a shallow clone's, says only that everything was added. Reading
   * it would cost more time and memory than the index does, so history begins after it.
   */
  private async isImport({ id, parents }: Commit): Promise<boolean> {
    if (parents !== '') return false;
    const files = await this.deps.readers.objectsOf(this.checkout.root).changesIn(id);
    return files.filter(({ path }) => mayBeIndexed(path)).length > IMPORT_FILES;
  }

  /** The first commit of a shallow clone gains parents when more is fetched, and is read again. */
  private knownAs({ id, parents }: Commit): boolean {
    const { records, writer } = this.deps;
    const known = records.commit(this.checkout.repoId, id);
    if (known?.parents !== '' || parents === '') return known !== undefined;
    writer.drop(known.id);
    return false;
  }

  private place(commit: Commit, position: number, where: Partial<DraftEpisode>): Placed {
    const { id, parents, author, message } = commit;
    const placedAt = Math.floor(position / MICROSECONDS);
    const isRounded = placedAt > commit.time && placedAt - commit.time < ROUNDING_MS;
    const time = isRounded ? placedAt : commit.time;
    const about = { commit_id: id, parents, author, message, time, position };
    return { id, episode: { repo_id: this.checkout.repoId, kind: 'commit', ...about, ...where } };
  }

  private async add(
    { id, episode }: Placed,
    { changes, isPartial }: CommitChanges,
    onRecorded: (episodeId: number) => void,
  ): Promise<void> {
    const { records, writer } = this.deps;
    // Another worktree may have come to it meanwhile.
    if (records.commit(this.checkout.repoId, id)) return;
    onRecorded(await writer.add({ ...episode, is_partial: Number(isPartial) }, changes));
  }

  private async read<Item extends { id: string }>(
    commits: Item[],
    record: (commit: Item, read: CommitChanges) => Promise<void>,
    { signal, onSized }: Partial<PastControl> = {},
  ): Promise<void> {
    if (commits.length === 0) return;
    const { checkouts, readers } = this.deps;
    const { root } = this.checkout;
    const rules = await checkouts.ruleSources(this.checkout);
    const input = { rules, isPartialClone: isPartialClone(root) };
    const files = await this.sizeOf(commits);
    onSized?.(files);
    const readBatch = (from: number) => {
      const ids = commits.slice(from, from + BATCH_COMMITS).map(({ id }) => id);
      const reading =
        ids.length > 0 ? readers.call('commits', root, { ...input, ids }, files) : null;
      // A failure is met when the batch is awaited, which a cancelled job never does.
      reading?.catch(() => undefined);
      return reading;
    };

    // One commit can be minutes of work, which a cancelled job does not wait for.
    const aborted = signal && whenAborted(signal).then((): CommitChanges[] => []);
    let next = readBatch(0);
    for (let from = 0; next; from += BATCH_COMMITS) {
      const reading = next;
      next = readBatch(from + BATCH_COMMITS);
      const batch = await (aborted ? Promise.race([reading, aborted]) : reading);
      for (const [index, commit] of commits.slice(from, from + BATCH_COMMITS).entries()) {
        signal?.throwIfAborted();
        await record(commit, batch[index] as CommitChanges);
        await nextTurn();
      }
    }
  }

  /** In files. Many commits are large, whatever they hold. */
  private async sizeOf(commits: { id: string }[]): Promise<number> {
    if (commits.length > FEW_COMMITS) return Infinity;
    const objects = this.deps.readers.objectsOf(this.checkout.root);
    const changes = await Promise.all(commits.map(({ id }) => objects.changesIn(id)));
    return changes.flat().length;
  }
}
