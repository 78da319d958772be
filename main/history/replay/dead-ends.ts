import { unifiedDiff } from '../../platform/diff';
import type { DeadEnd } from '../model';
import { headerOf, type Entry, type Records } from '../store/records';
import { rootsIn, seenFrom } from './story';
import { Walk, type Abandoned } from './walk';

/** The dead ends in a symbol's story, oldest first. Without a reason, a probe is none. */
export function abandonedIn(records: Records, story: Entry[]): Abandoned[] {
  const tried = backedOutIn(records, story).filter(({ isProbe, reason }) => !isProbe || reason);
  const keyOf = ({ attempt, hash, reason }: Abandoned): string =>
    `${reason} ${attempt?.key ?? hash}`;
  const latest = new Map(tried.map((each) => [keyOf(each), each]));
  const distinct = new Set(latest.values());
  return tried.filter((each) => distinct.has(each));
}

/** The versions that were backed out, and neither taken up again nor committed since. Oldest first. */
export function backedOutIn(records: Records, story: Entry[]): Abandoned[] {
  const sources = new Map<number | null, string | undefined>();
  const sourceOf = (version: number | null): string | undefined => {
    if (!sources.has(version)) sources.set(version, records.source(version));
    return sources.get(version);
  };
  const found = new Map<string, Abandoned>();
  for (const root of rootsIn(story)) {
    const walk = new Walk(sourceOf);
    for (const entry of seenFrom(story, root)) walk.take(entry);
    for (const each of walk.abandoned.values()) {
      if (each.isResumed) continue;
      const other = found.get(each.hash);
      const reason = each.reason ?? other?.reason;
      found.set(each.hash, {
        ...(other && other.backedOutBy > each.backedOutBy ? other : each),
        reason,
      });
    }
  }
  return [...found.values()].sort(
    (a, b) => a.written.episode.position - b.written.episode.position,
  );
}

export function deadEndOf(records: Records, symbolId: string, abandoned: Abandoned): DeadEnd {
  const { episode, change } = abandoned.written;
  const { episode_id, timestamp, author, agent_id } = headerOf(episode);
  return {
    symbol_id: symbolId,
    episode_id,
    timestamp,
    ast_hash: abandoned.hash,
    author,
    agent_id,
    diff: diffBetween(records, abandoned.baseVersion, change.version, change.start_line),
    reason: abandoned.reason,
    backed_out_by: abandoned.backedOutBy,
    times_tried: Math.max(1, abandoned.timesTried),
  };
}

function diffBetween(
  records: Records,
  from: number | null,
  to: number | null,
  startLine: number,
): string {
  const source = records.source(to);
  return source === undefined ? '' : unifiedDiff(records.source(from) ?? '', source, { startLine });
}
