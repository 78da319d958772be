import { MINUTE_MS } from '../platform/clock';
import { prepared } from '../platform/database/connection';
import type { Call, CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import { clipped } from '../platform/wording';
import type { Episode } from './model';
import type { Records } from './store/records';
import { abandonedIn, type Abandoned } from './replay/dead-ends';
import { storyOf } from './replay/story';

interface Warning {
  repoId: string;
  deadEnds: { path: string; text: string; told: Set<string> }[];
}

const MOST_SYMBOLS = 20;
const WARNINGS_KEPT = 100;
const ACTIVE_MS = 10 * MINUTE_MS;

/** Announces a save that arrives at a dead end again, and tells the agent that made it. */
export class DeadEndWarnings implements CallObserver {
  /** By episode, for when the author of a save is named later. */
  private readonly recent = new Map<number, Warning>();
  private readonly lastCalls = new Map<string, { time: number; repoId: unknown }>();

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
    const repoId = named ?? this.lastCalls.get(agentId)?.repoId;
    const time = this.platform.clock.now();
    this.lastCalls.set(agentId, { time, repoId });
    for (const [id, last] of this.lastCalls)
      if (time - last.time > ACTIVE_MS) this.lastCalls.delete(id);
  }

  check(episode: Episode): void {
    const { episode_id, repo_id, root } = episode;
    if (episode.kind !== 'working_tree') return;
    const deadEnds: Warning['deadEnds'] = [];
    for (const { symbol_id, lineage, ast_hash, file_path } of episode.changes.slice(
      0,
      MOST_SYMBOLS,
    )) {
      if (ast_hash === null || !this.hasBeenThere(episode, lineage, ast_hash)) continue;
      const story = storyOf(this.records, repo_id, symbol_id);
      const earlier = story.filter((entry) => entry.episode.id !== episode_id);
      const deadEnd = abandonedIn(earlier).find(({ hash }) => hash === ast_hash);
      if (!deadEnd) continue;
      const { first, reason } = deadEnd;
      const about = { repo_id, root, symbol_id, episode_id, ast_hash, reason };
      this.platform.events.emit('dead_end_reached', {
        ...about,
        dead_end_episode_id: first.episode.id,
      });
      deadEnds.push({ path: file_path, text: warningOf(symbol_id, deadEnd), told: new Set() });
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
    for (const { path, text, told } of deadEnds) {
      if (told.has(agentId) || path !== (onlyPath ?? path)) continue;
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

  private hasBeenThere({ repo_id, episode_id }: Episode, lineage: string, hash: string): boolean {
    const sql = `SELECT 1 FROM history_changes
      WHERE repo_id = ? AND lineage = ? AND ast_hash = ? AND episode_id <> ?`;
    return (
      prepared(this.records.database, sql).get(repo_id, lineage, hash, episode_id) !== undefined
    );
  }
}

function warningOf(symbolId: string, { first, reason }: Abandoned): string {
  const why = reason
    ? `Reason: ${clipped(reason, 500)}`
    : 'get_episode_replay shows what followed.';
  return (
    `A save has brought ${clipped(symbolId, 240)} back to a dead end: this version was written in ` +
    `episode ${first.episode.id} and backed out. ${why}`
  );
}
