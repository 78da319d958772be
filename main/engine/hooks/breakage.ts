import {
  recentBreaks,
  runQuery,
  type Analyses,
  type Checkout,
  type CodeIndex,
  type QueryServices,
  type RecentBreak,
} from '../../code';
import { MINUTE_MS } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { unfinishedIn } from '../../platform/git/refs';
import { fnv } from '../../platform/hash';
import type { Logger } from '../../platform/log';
import { SerialQueue } from '../../platform/serial-queue';
import type { Session } from '../../sessions';

type Services = QueryServices & { index: CodeIndex; analyses: Analyses; log: Logger };

export interface OpenBreak extends RecentBreak {
  /** Stays the same while lines move. */
  key: string;
  /** The saves that brought it about. */
  saves: Save[];
}

interface Save {
  path: string;
  /** Counts up through all checkouts. */
  number: number;
  at: number;
  author?: string;
}

interface Followed {
  saves: Save[];
  open: OpenBreak[];
  /** The number of the last save that `open` accounts for. */
  checked: number;
  isBehind: boolean;
  heardAt: number;
  checks: SerialQueue;
}

const SAVES_KEPT = 1000;
const SESSIONS_KEPT = 500;
/** For this long after a hook, saves are checked as they come, so that the next hook need not wait. */
const LIVE_MS = 30 * MINUTE_MS;

/** Knows what is broken in each checkout, and which session's saves broke it. */
export class Breakage {
  private readonly followed = new Map<string, Followed>();
  /** For each session, the last save before its turn and before its latest hook. */
  private readonly marks = new Map<string, { turn: number; hook: number }>();
  private lastSave = 0;

  constructor(private readonly services: Services) {
    services.index.onWorktreeRemoved(({ root }) => this.followed.delete(root));
    services.index.onApplied(({ checkout, files, wasComplete, head, previousHead }) => {
      const followed = this.follow(checkout);
      const at = services.clock.now();
      const isSwitch = head.branch !== previousHead.branch && head.commit !== previousHead.commit;
      const saved = wasComplete && !isSwitch ? files : [];
      const saves = saved.map(({ file_path }) => ({
        path: file_path,
        number: ++this.lastSave,
        at,
      }));
      followed.saves = isSwitch ? [] : [...followed.saves, ...saves].slice(-SAVES_KEPT);
      followed.isBehind = true;
      if (at - followed.heardAt < LIVE_MS) void this.openIn(checkout);
    });
  }

  /** Call as each hook ends. What is saved before a turn begins is not the session's work. */
  heard(session: Session, checkout: Checkout, beginsTurn: boolean): void {
    const author = authorOf(session);
    const turn = beginsTurn ? this.lastSave : (this.marks.get(author)?.turn ?? 0);
    this.marks.delete(author);
    this.marks.set(author, { turn, hook: this.lastSave });
    for (const old of [...this.marks.keys()].slice(0, -SESSIONS_KEPT)) this.marks.delete(old);
    this.follow(checkout).heardAt = this.services.clock.now();
    // So that earlier saves are not one step with those to come.
    void this.openIn(checkout);
  }

  /** The session says that it edited this file, which outweighs a guess from another's command. */
  claimEdit(session: Session, checkout: Checkout, path: string): void {
    const author = authorOf(session);
    const turn = this.marks.get(author)?.turn ?? 0;
    const saves = this.recentSaves(checkout).filter(
      (each) => each.path === path && each.number > turn,
    );
    for (const save of saves) if (!save.author || save === saves.at(-1)) save.author = author;
  }

  /** Takes the saves since the session's last hook that nobody has claimed. */
  claimCommand(session: Session, checkout: Checkout): Save[] {
    const author = authorOf(session);
    const since = this.marks.get(author)?.hook;
    const saves = (
      since === undefined ? this.recentSaves(checkout) : this.follow(checkout).saves
    ).filter((each) => !each.author && each.number > (since ?? 0));
    for (const save of saves) save.author = author;
    return saves;
  }

  /** What it has been told of stays its own after a restart, which forgets who saved what. */
  async brokenBy(session: Session, checkout: Checkout): Promise<OpenBreak[]> {
    const author = authorOf(session);
    return (await this.openIn(checkout)).filter(
      ({ key, saves }) => session.shown.has(key) || saves.some((save) => save.author === author),
    );
  }

  savedBy(session: Session, checkout: Checkout): Set<string> {
    const own = this.follow(checkout).saves.filter(({ author }) => author === authorOf(session));
    return new Set(own.map(({ path }) => path));
  }

  /** Whoever broke it. */
  async openIn(checkout: Pick<Checkout, 'root'>): Promise<OpenBreak[]> {
    const followed = this.follow(checkout);
    await followed.checks.share(async () => {
      if (!followed.isBehind) return;
      await this.check(checkout, followed).catch((error: unknown) => {
        // A worktree may vanish, or the engine close, at any time.
        if (!(error instanceof CairnError))
          this.services.log.error('A check of saves failed', error);
        followed.open = [];
        followed.isBehind = true;
      });
    });
    // The files are then a mixture of two histories, which nobody has claimed to work.
    return unfinishedIn(gitLocationAt(checkout.root)) === 'rebase' ? [] : followed.open;
  }

  private async check({ root }: Pick<Checkout, 'root'>, followed: Followed): Promise<void> {
    const { services } = this;
    await runQuery({ repo_id: root }, services, { transport: 'internal' }, async (query) => {
      const since = followed.checked;
      followed.checked = this.lastSave;
      followed.isBehind = false;
      const found = await recentBreaks(query, services.analyses);
      const known = new Map(followed.open.map(({ key, saves }) => [key, saves]));
      const fresh = followed.saves.filter(({ number }) => number > since);
      followed.open = found.map((each) => {
        const key = `broken ${each.step} ${fnv(`${each.symbol_id} ${each.target} ${each.now}`)}`;
        const saves = known.get(key) ?? fresh.filter(({ path }) => each.causes.includes(path));
        return { ...each, key, saves };
      });
      return {};
    });
  }

  private recentSaves(checkout: Checkout): Save[] {
    const since = this.services.clock.now() - MINUTE_MS;
    return this.follow(checkout).saves.filter(({ at }) => at >= since);
  }

  private follow({ root }: Pick<Checkout, 'root'>): Followed {
    let followed = this.followed.get(root);
    if (followed) return followed;
    const checks = new SerialQueue();
    followed = { saves: [], open: [], checked: 0, isBehind: true, heardAt: -Infinity, checks };
    this.followed.set(root, followed);
    return followed;
  }
}

/** A subagent's saves are its parent's too. */
function authorOf({ id, agentId }: Session): string {
  return id ?? agentId;
}
