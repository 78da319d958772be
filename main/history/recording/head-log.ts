import { closeSync, openSync, readSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../../platform/clock';
import { gitLocationAt } from '../../platform/git/location';
import { readHead, type Head } from '../../platform/git/refs';
import { recordsOf, tryGit } from '../../platform/git/run-git';

/** One step of HEAD. */
export interface Move {
  /**
   * - `commit`: it records files that were already there
   * - `applied`: git wrote files and committed them, as in a revert or a cherry-pick
   * - `switch`: git wrote the files that differ, as in a checkout, a pull or a rebase
   * - `reset`: git may have written any file, or none
   */
  kind: 'commit' | 'applied' | 'switch' | 'reset';
  from: string | null;
  to: string;
  message: string;
  /** By the disk's clock, it was over at this time or before. */
  endedAt: number;
  /** Where the log goes on after it. */
  offset: number;
}

export const TABLE_LIST = join('reftable', 'tables.list');

const ENTRY = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t]*\t?(.*)$/s;
const RECENT_MOVES = 20;

/** Follows the log that git keeps of one checkout's HEAD. It says what moved HEAD, and when. */
export class HeadLog {
  /** Not in history yet, oldest first. */
  readonly pending: Move[] = [];
  /** Where it began to follow. */
  readonly start: { commit: string | null; offset: number };
  /** Files that git wrote may be heard of after its move is in history. */
  private recent: Move[] = [];
  private head: Head = { branch: null, commit: null };
  /** Bytes of a log in a file, and entries of one in a reftable. */
  private offset: number;
  private tableRead: Promise<void> = Promise.resolve();
  private tableStamp: string | undefined;

  constructor(
    private readonly root: string,
    public latest: string | null,
    offset = reflogOf(root)?.size ?? 0,
  ) {
    this.offset = offset;
    this.start = { commit: latest, offset };
    if (tableOf(root)) void this.poll();
  }

  /** Git can be told to keep no log. */
  get isKept(): boolean {
    return (reflogOf(this.root) ?? tableOf(this.root)) !== undefined;
  }

  /** The branch that was checked out before the pending moves. */
  get branch(): string | null {
    for (const { message } of this.pending) {
      const left = /^checkout: moving from (\S+) to /.exec(message)?.[1];
      if (left) return /^[0-9a-f]{40,}$/.test(left) ? null : left;
    }
    return this.head.branch;
  }

  known(): Move[] {
    return [...this.recent, ...this.pending];
  }

  /** Reads what is new. The sooner after a move, the closer its `endedAt` is to the truth. */
  async poll(): Promise<void> {
    const log = reflogOf(this.root);
    if (!log) return (this.tableRead = this.tableRead.then(() => this.pollTable()));
    if (log.size === this.offset) return;
    // Git has expired entries. `refresh` still finds where HEAD is.
    if (log.size < this.offset) this.offset = log.size;
    const bytes = readFrom(log.path, this.offset, log.size);
    const base = this.offset;
    for (let start = 0, end; (end = bytes.indexOf('\n', start)) !== -1; start = end + 1) {
      this.offset = base + end + 1;
      const [, , to, message = ''] = ENTRY.exec(bytes.toString('utf8', start, end)) ?? [];
      if (to && /[^0]/.test(to)) this.add({ kind: kindOf(message), to, message }, log.mtimeMs);
    }
  }

  /** Also asks where HEAD is, and makes up for a move that the log does not have. */
  async refresh(): Promise<void> {
    const before = this.head;
    const { branch, commit } = (this.head = await readHead(gitLocationAt(this.root)));
    await this.poll();
    if (commit === null || commit === this.latest) return;
    // Git writes the log first, so HEAD may just be behind it.
    if (this.isKept && this.known().some(({ from }) => from === commit)) return;
    const parent = (await tryGit(this.root, ['rev-parse', '-q', '--verify', `${commit}^`]))?.trim();
    const isCommit = branch === before.branch && (parent ?? null) === this.latest;
    this.add({ kind: isCommit ? 'commit' : 'reset', to: commit, message: '' }, systemClock.now());
  }

  /** The first `count` pending moves are being recorded. */
  take(count: number): Move[] {
    const taken = this.pending.splice(0, count);
    this.recent = [...this.recent, ...taken].slice(-RECENT_MOVES);
    return taken;
  }

  /** A reftable is binary, so git reads it, but only when it has changed. */
  private async pollTable(): Promise<void> {
    const table = tableOf(this.root);
    const stamp = table && `${table.ino} ${table.mtimeMs} ${table.size}`;
    if (!table || stamp === this.tableStamp) return;
    const log = await tryGit(this.root, ['log', '-g', '-z', '--format=%H %gs', 'HEAD', '--']);
    const entries = recordsOf(log).reverse();
    // Entries that were there before history began to follow are no news.
    const isFirst = this.tableStamp === undefined && this.offset === 0;
    this.tableStamp = stamp;
    if (isFirst || (log !== undefined && entries.length < this.offset))
      this.offset = entries.length;
    const { mtimeMs } = tableOf(this.root) ?? table;
    for (const entry of entries.slice(this.offset)) {
      const [, to = '', message = ''] = /^(\w+) (.*)$/s.exec(entry) ?? [];
      this.offset++;
      this.add({ kind: kindOf(message), to, message }, mtimeMs);
    }
  }

  private add(move: Pick<Move, 'kind' | 'to' | 'message'>, endedAt: number): void {
    this.pending.push({ ...move, from: this.latest, endedAt, offset: this.offset });
    this.latest = move.to;
  }
}

export function isCommitting({ kind }: Move): boolean {
  return kind === 'commit' || kind === 'applied';
}

function kindOf(message: string): Move['kind'] {
  if (/^commit\b/.test(message)) return 'commit';
  if (/^(revert|cherry-pick|am):/.test(message)) return 'applied';
  return /^(checkout|pull|merge|rebase)\b/.test(message) ? 'switch' : 'reset';
}

function reflogOf(root: string): { path: string; size: number; mtimeMs: number } | undefined {
  const location = gitLocationAt(root);
  if (!location) return undefined;
  const path = join(location.gitDir, 'logs', 'HEAD');
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { path, size: stats.size, mtimeMs: stats.mtimeMs };
}

/** Git replaces this list whenever it writes a ref of this checkout. */
function tableOf(root: string): Stats | undefined {
  const location = gitLocationAt(root);
  return location && statSync(join(location.gitDir, TABLE_LIST), { throwIfNoEntry: false });
}

function readFrom(path: string, start: number, end: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}
