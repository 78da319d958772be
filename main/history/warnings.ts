import { MINUTE_MS } from '../platform/clock';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import { clipped } from '../platform/wording';
import { PASSING_MESSAGE, type Change, type Episode } from './model';
import type { Entry, Records } from './store/records';
import { abandonedIn } from './replay/dead-ends';
import { storyOf } from './replay/story';
import type { Abandoned } from './replay/walk';

interface Warning {
  repoId: string;
  deadEnds: { path: string; text: string; deadEnd: Abandoned; told: Set<string> }[];
}

const MOST_SYMBOLS = 20;
const WARNINGS_KEPT = 100;
const ACTIVE_MS = 10 * MINUTE_MS;
/** For this long, whoever backed something out needs no reminder of it. */
const FRESH_MS = 30 * MINUTE_MS;

/** Announces a save that arrives at a dead end again, and tells the agent that made it. */
export class DeadEndWarnings implements CallObserver {
  /** By episode, for when the author of a save is named later. */
  private readonly recent = new Map<number, Warning>();
  private readonly lastCalls = new Map<string, { since: number; time: number; repoId: unknown }>();

  constructor(
    private readonly platform: Platform,
    private readonly records: Records,
  ) {}

  after({ agentId, caller }: Call, { result }: { result: unknown }): void {
    if (!agentId || caller.transport === 'window') return;
    const named = (result as { repo_id?: unknown } | undefined)?.repo_id;
    this.heard(agentId, named);
  }

  /** Counts an agent as being at work. One that makes no calls shows that through its hooks. */
  heard(agentId: string, named: unknown): void {
    const known = this.lastCalls.get(agentId);
    const time = this.platform.clock.now();
    this.lastCalls.set(agentId, {
      since: known?.since ?? time,
      time,
      repoId: named ?? known?.repoId,
    });
    for (const [id, last] of this.lastCalls)
      if (time - last.time > ACTIVE_MS) this.lastCalls.delete(id);
  }

  /** A revert through a shell names no agent. It is then the writer's, or any that was at work. */
  isOwnFreshRevert(agentId: string, deadEnd: Abandoned): boolean {
    const { backOut, written, reason } = deadEnd;
    if (!backOut || !this.isFresh(deadEnd)) return false;
    const author = backOut.agent_id ?? written.episode.agent_id;
    if (author !== null) return author === agentId;
    return !reason && (this.lastCalls.get(agentId)?.since ?? Infinity) < backOut.time;
  }

  check(episode: Episode): void {
    const { episode_id, repo_id, root } = episode;
    if (episode.kind !== 'working_tree' || episode.message === PASSING_MESSAGE) return;
    const deadEnds: Warning['deadEnds'] = [];
    for (const change of episode.changes.slice(0, MOST_SYMBOLS)) {
      const { symbol_id, ast_hash, file_path } = change;
      if (ast_hash === null) continue;
      const story = storyOf(this.records, repo_id, symbol_id);
      const earlier = story.filter((entry) => entry.episode.id !== episode_id);
      const found = this.reachedBy(change, earlier);
      if (!found) continue;
      const { deadEnd, how } = found;
      const { first, reason, backedOutBy } = deadEnd;
      const isRedo = !reason && this.isFresh(deadEnd) && !hasNewAfter(earlier, backedOutBy);
      const about = { repo_id, root, symbol_id, episode_id, ast_hash, reason };
      const reached = { ...about, dead_end_episode_id: first.episode.id };
      if (!isRedo) this.platform.events.emit('dead_end_reached', reached);
      const text = warningOf(symbol_id, deadEnd, how);
      deadEnds.push({ path: file_path, text, deadEnd, told: new Set() });
    }
    if (deadEnds.length === 0) return;
    this.recent.set(episode_id, { repoId: repo_id, deadEnds });
    for (const id of [...this.recent.keys()].slice(0, -WARNINGS_KEPT)) this.recent.delete(id);
    const author = this.onlyAgentIn(repo_id);
    if (author) this.tell(episode_id, author);
  }

  /** With `onlyPath`, of the dead ends in that file alone. */
  tell(episodeId: number, agentId: string, onlyPath?: string): void {
    const { repoId, deadEnds = [] } = this.recent.get(episodeId) ?? {};
    for (const { path, text, deadEnd, told } of deadEnds) {
      if (told.has(agentId) || path !== (onlyPath ?? path)) continue;
      if (!deadEnd.reason && this.isOwnFreshRevert(agentId, deadEnd)) continue;
      told.add(agentId);
      this.platform.notices.post({ agentId, repoId, kind: 'dead_end', text });
    }
  }

  /** A file does not say who saved it. With one agent at work there is little doubt. */
  private onlyAgentIn(repoId: string): string | undefined {
    const since = this.platform.clock.now() - ACTIVE_MS;
    const active = [...this.lastCalls].filter(
      ([, last]) => last.time >= since && (last.repoId ?? repoId) === repoId,
    );
    return active.length === 1 ? active[0]?.[0] : undefined;
  }

  private isFresh({ backOut }: Abandoned): boolean {
    return backOut !== undefined && this.platform.clock.now() - backOut.time < FRESH_MS;
  }

  /** The dead end that a change repeats: one with a reason first, then the latest. */
  private reachedBy(
    change: Change,
    earlier: Entry[],
  ): { deadEnd: Abandoned; how: string } | undefined {
    const all = abandonedIn(this.records, earlier).reverse();
    const after = all.length > 0 ? this.records.source(change.version) : undefined;
    if (after === undefined) return undefined;
    const before = this.records.source(change.previous_version) ?? '';
    const reached = all.flatMap((deadEnd) => {
      const { hash, attempt, reason } = deadEnd;
      if (hash === change.ast_hash) return { deadEnd, how: 'this version' };
      if (attempt?.isMadeIn(before)) return [];
      if (attempt?.isMadeIn(after)) return { deadEnd, how: 'this change' };
      const isPart = reason && attempt?.isPartlyMadeBy(before, after);
      return isPart ? { deadEnd, how: 'this change is part of one that' } : [];
    });
    return reached.find(({ deadEnd }) => deadEnd.reason) ?? reached[0];
  }
}

/** Undo and redo only move between versions that have been there before. */
function hasNewAfter(story: Entry[], episodeId: number): boolean {
  const until = story.findIndex(({ episode }) => episode.id === episodeId) + 1;
  const known = new Set(
    story.slice(0, until).flatMap(({ change }) => [change.previous_ast_hash, change.ast_hash]),
  );
  return story.slice(until).some(({ change }) => !known.has(change.ast_hash));
}

/** The symbol that the text of such a notice is about. */
export function symbolWarnedOf(warning: string): string {
  return / brought (.+?) back to a dead end/.exec(warning)?.[1] ?? warning;
}

function warningOf(symbolId: string, { first, reason }: Abandoned, how: string): string {
  const why = reason
    ? `Reason: ${clipped(reason, 500)}`
    : 'get_episode_replay shows what followed.';
  return (
    `A save has brought ${clipped(symbolId, 240)} back to a dead end: ${how} was written in ` +
    `episode ${first.episode.id} and backed out. ${why}`
  );
}
