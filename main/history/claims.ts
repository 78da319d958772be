import { statSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, IgnoreRules, readPlainFile, type Checkout, type Checkouts } from '../code';
import { MINUTE_MS, systemClock } from '../platform/clock';
import { unsynced } from '../platform/database/user-db';
import type { Platform } from '../platform/platform';
import { isTeamMemory } from './diffing/symbol-differ';
import { packContent } from './store/contents';
import { creditFile } from './store/crediting';
import type { Records } from './store/records';
import { UNREAD, type ClaimKind, type TurnRef, type Write } from './store/writes';
import type { DeadEndWarnings } from './warnings';

/** Whoever reports saves. */
export interface Author {
  /** Stands for one session, or one subagent. */
  key: string;
  /** Stands in for a subagent that has run no hook in the checkout yet. */
  parentKey?: string;
  agentId?: string;
  /** Undefined where the session is not recorded. */
  turn?: TurnRef;
}

/** A moment, among a checkout's writes and by the disk's clock. */
interface Mark {
  lastWrite: Promise<number>;
  at: number;
}

/** A file as it was just now. It has no bytes if it is absent, or may not be kept. */
interface Snapshot {
  hash: string | null;
  bytes?: Buffer;
}

interface Command {
  root: string;
  author: Author;
  endedAt: number;
  mayHaveMade: (write: Write) => boolean;
}

interface Deps {
  platform: Platform;
  checkouts: Checkouts;
  records: Records;
  warnings: DeadEndWarnings;
  /** The id of the latest write, once all that the index has now is recorded. Undefined with history off. */
  lastWriteIn: (checkout: Checkout) => Promise<number> | undefined;
}

const MARKS_KEPT = 1000;
const EDITS_KEPT = 100;
const COMMANDS_KEPT = 200;
/** A file's time lags the clock by up to a tick, and on some disks by up to two whole seconds. */
const TICK_MS = 16;
const COARSE_TICK_MS = 2000;

/**
 * Says whose each write is. An edit tool names its file. A shell command names none, so it is given
 * what nobody else claims of the writes since its session's previous hook.
 */
export class Claims {
  private readonly marks = new Map<string, { hook: Mark; turn: Mark | undefined }>();
  private readonly edits = new Map<string, Mark & Snapshot>();
  private commands: Command[] = [];

  constructor(private readonly deps: Deps) {}

  /** Call as each hook ends. What is written by then is not the work of the next command. */
  heard(key: string, checkout: Checkout, beginsTurn: boolean): void {
    const hook = this.markIn(checkout);
    const id = `${key} ${checkout.root}`;
    const turn = beginsTurn ? hook : this.marks.get(id)?.turn;
    if (hook) remember(this.marks, id, { hook, turn }, MARKS_KEPT);
  }

  /** With what the file holds now, the edit can be undone even if the index does not follow it. */
  async beforeEdit(key: string, checkout: Checkout, path: string): Promise<void> {
    const mark = this.markIn(checkout);
    if (!mark) return;
    const edit = { ...mark, ...(await this.snapshot(checkout, path)) };
    remember(this.edits, `${key} ${checkout.root} ${path}`, edit, EDITS_KEPT);
  }

  /** Call once the index has read the file. An edit that changed nothing claims nothing. */
  async afterEdit(author: Author, checkout: Checkout, path: string): Promise<void> {
    const { root } = checkout;
    const id = `${author.key} ${root} ${path}`;
    const before = this.edits.get(id);
    this.edits.delete(id);
    const since = before ?? this.markOf(author, root, 'turn');
    const now = this.markIn(checkout);
    if (!now) return;
    const after = before && (await this.snapshot(checkout, path));
    const [first, last] = await Promise.all([since?.lastWrite, now.lastWrite]);
    const seen = this.deps.records.writes.ofFile(root, path, first).filter(({ id }) => id <= last);

    if (before && after) {
      // To name the file outweighs another's guess, but only for the write that came last.
      const own = seen.filter(
        (write) => !write.claimed_by || (write.claimed_by === 'command' && write === seen.at(-1)),
      );
      this.keep(checkout, path, before);
      if (seen.length === 0 && (before.hash !== after.hash || isUnreadEdit(checkout, path, before)))
        own.push(this.record(checkout, path, before, after));
      return this.claim(own, 'edit', author);
    }
    const isOwn = (write: Write) =>
      write.claimed_by !== 'edit' && isWrittenSince(write, since?.at ?? now.at - MINUTE_MS);
    this.claim(seen.slice(-1).filter(isOwn), 'edit', author);
  }

  async afterCommand(
    author: Author,
    checkout: Checkout,
    mayWrite: (path: string) => boolean,
  ): Promise<void> {
    const { root } = checkout;
    const since = this.markOf(author, root, 'hook');
    const now = this.markIn(checkout);
    if (!now) return;
    const from = since?.at ?? now.at - MINUTE_MS;
    const [first = 0, last] = await Promise.all([since?.lastWrite, now.lastWrite]);
    // A file that is only no longer ignored looks new, but is older than the command.
    const mayHaveMade = (write: Write) => isWrittenSince(write, from) && mayWrite(write.path);
    const command = { root, author, endedAt: now.at, mayHaveMade };
    this.commands = [...this.commands.slice(-COMMANDS_KEPT), command];
    const own = this.deps.records.writes.unclaimed(root, first, last).filter(mayHaveMade);
    this.claim(own, 'command', author);
  }

  /** The index may come to a command's writes after its hook: when they are many, and on macOS. */
  recorded(writes: readonly Write[]): void {
    for (const write of writes) {
      const command = this.commands.findLast(
        ({ root, endedAt, mayHaveMade }) =>
          root === write.root && write.written_at < endedAt - TICK_MS && mayHaveMade(write),
      );
      if (command && !write.claimed_by) this.claim([write], 'command', command.author);
    }
  }

  /** Records a write that the index has not seen. */
  record({ repoId, root }: Checkout, path: string, before: Snapshot, after: Snapshot): Write {
    const { platform, records } = this.deps;
    for (const side of [before, after]) this.keep({ repoId }, path, side);
    return unsynced(platform.userDb, () =>
      records.writes.add({
        repo_id: repoId,
        root,
        path,
        episode_id: null,
        time: platform.clock.now(),
        written_at: systemClock.now(),
        before_hash: before.hash,
        after_hash: after.hash,
      }),
    );
  }

  private keep(
    { repoId }: Pick<Checkout, 'repoId'>,
    path: string,
    { hash, bytes }: Snapshot,
  ): void {
    const { platform, records } = this.deps;
    if (!hash || !bytes || records.writes.hasContent(repoId, hash)) return;
    unsynced(platform.userDb, () => records.writes.addContents(repoId, packContent(path, bytes)));
  }

  private claim(writes: readonly Write[], kind: ClaimKind, { agentId, turn }: Author): void {
    const { platform, records, warnings } = this.deps;
    const [first] = writes;
    if (!first) return;
    unsynced(platform.userDb, () => {
      for (const { id, episode_id, path } of writes) {
        records.writes.claim(id, kind, turn);
        const save = episode_id !== null && records.episode(episode_id);
        if (agentId && save && creditFile(platform.userDb, save, path, agentId))
          warnings.tell(save.id, agentId, path);
      }
    });
    if (turn)
      platform.events.emit('saves_claimed', { repo_id: first.repo_id, session_id: turn.sessionId });
  }

  private markOf({ key, parentKey = key }: Author, root: string, kind: 'hook' | 'turn') {
    const [own, parents] = [key, parentKey].map(
      (each) => this.marks.get(`${each} ${root}`)?.[kind],
    );
    return own ?? parents;
  }

  private markIn(checkout: Checkout): Mark | undefined {
    const lastWrite = this.deps.lastWriteIn(checkout);
    return lastWrite && { lastWrite, at: systemClock.now() };
  }

  private async snapshot(checkout: Checkout, path: string): Promise<Snapshot> {
    const { platform, checkouts } = this.deps;
    const rules = new IgnoreRules(checkout.root, await checkouts.ruleSources(checkout));
    if (isTeamMemory(path) || rules.excluding(path, false)) return { hash: UNREAD };
    const file = readPlainFile(checkout.root, path, platform.settings.current.max_file_bytes);
    if (!file) return { hash: null };
    return 'bytes' in file
      ? { hash: hashOf(path, file.bytes), bytes: file.bytes }
      : { hash: UNREAD };
  }
}

function isWrittenSince({ written_at }: Pick<Write, 'written_at'>, time: number): boolean {
  return written_at >= time - (written_at % 1000 === 0 ? COARSE_TICK_MS : TICK_MS);
}

/** Of a file that may not be read, only its time shows that the edit was made. */
function isUnreadEdit({ root }: Checkout, path: string, { hash, at }: Mark & Snapshot): boolean {
  const stats = hash === UNREAD && statSync(join(root, path), { throwIfNoEntry: false });
  return stats === undefined || (stats && isWrittenSince({ written_at: stats.ctimeMs }, at));
}

function remember<Value>(map: Map<string, Value>, key: string, value: Value, most: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value ?? key);
}
