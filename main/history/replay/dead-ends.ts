import { unifiedDiff } from '../../platform/diff';
import { RESTORE_MESSAGE, type DeadEnd } from '../model';
import { headerOf, type Entry, type Records } from '../store/records';
import { rootsIn, seenFrom } from './story';

/** A dead end, as it is found in a story. */
export interface Abandoned {
  hash: string;
  /** The latest change that wrote it, and the first. */
  written: Entry;
  first: Entry;
  /** The version that was gone back to. */
  baseVersion: number | null;
  backedOutBy: number;
  /** Every episode that wrote it or backed it out. */
  episodeIds: Set<number>;
  timesTried: number;
  reason: string | undefined;
}

interface Step {
  /** Null while the symbol does not exist. */
  hash: string | null;
  entry?: Entry;
}

const REVERT = /^Revert\b|^This reverts commit /im;

/** The versions of a symbol that were written and backed out, and not committed since. Oldest first. */
export function abandonedIn(story: Entry[]): Abandoned[] {
  const found = new Map<string, Abandoned>();
  for (const root of rootsIn(story)) {
    const walk = new Walk();
    for (const entry of seenFrom(story, root)) walk.take(entry);
    for (const each of walk.abandoned.values()) {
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

/** Follows one checkout. Going back to a version on the way here abandons all that came after it. */
class Walk {
  readonly abandoned = new Map<string, Abandoned>();
  private way: Step[] = [];
  private readonly writers = new Map<string, Entry>();
  private readonly visited = new Set<string | null>();
  private lastCommit: Entry | undefined;

  take(entry: Entry): void {
    const { episode, change } = entry;
    const { ast_hash: hash, previous_ast_hash: previous } = change;
    if (episode.kind === 'commit') return this.takeCommit(entry);
    if (this.way.at(-1)?.hash !== previous) this.goTo({ hash: previous });
    const isSave = episode.kind === 'working_tree';
    const left = this.goTo(isSave ? { hash, entry } : { hash });
    // A switch or a stash sets work aside, but a restore throws it away.
    if (!isSave && episode.message !== RESTORE_MESSAGE) return;

    // Only the step just left can be a commit's. Deleting code and putting it back tries nothing.
    left.forEach((step, index) => {
      const written = step.hash === null ? undefined : this.writers.get(step.hash);
      const isTried = written?.episode.kind === 'working_tree' || index === left.length - 1;
      if (written && isTried) this.abandon(written, entry);
    });
    if (hash === null || !isSave) return;
    if (!this.writers.has(hash) || this.way.at(-1)?.entry === entry) this.writers.set(hash, entry);
    if (change.backed_out_by !== null && !this.abandoned.has(hash)) this.remember(entry);
  }

  private takeCommit(entry: Entry): void {
    const { episode, change } = entry;
    const { ast_hash: hash, previous_ast_hash: previous } = change;
    const last = this.lastCommit?.change;
    const undoes = hash !== null && last?.ast_hash === previous && last.previous_ast_hash === hash;
    const written = previous === null ? undefined : this.writers.get(previous);
    const isRevert = undoes || REVERT.test(episode.message ?? '');
    const isKnown = previous !== null && this.abandoned.has(previous);
    if (isRevert && written && hash !== previous && !isKnown) this.abandon(written, entry);

    this.lastCommit = entry;
    // Absence is no longer a version to go back to: from here on a removal is a change like another.
    const committed = this.way.filter((step) => step.hash !== null && !step.entry);
    this.way = committed;
    if (committed.length === 0 && previous !== null) this.goTo({ hash: previous });
    this.goTo({ hash });
    if (hash === null) return;
    this.abandoned.delete(hash);
    this.writers.set(hash, entry);
  }

  /** Gives the steps that this leaves behind, if it is a way back. */
  private goTo(step: Step): Step[] {
    const isKnown = this.visited.has(step.hash);
    const index = isKnown ? this.way.findLastIndex(({ hash }) => hash === step.hash) : -1;
    if (index !== -1) return this.way.splice(index + 1);
    this.way.push(step);
    this.visited.add(step.hash);
    return [];
  }

  private abandon(written: Entry, by: Entry): void {
    const { hash, ...known } = this.recordOf(written);
    const reason = [written.change, written.episode, by.change, by.episode].find(
      (each) => each.reason,
    )?.reason;
    this.abandoned.set(hash, {
      ...known,
      hash,
      written,
      baseVersion: by.change.version,
      backedOutBy: by.episode.id,
      episodeIds: known.episodeIds.add(written.episode.id).add(by.episode.id),
      timesTried: known.timesTried + 1,
      reason: reason ?? known.reason,
    });
  }

  /** One with a reason outlasts the episodes around it, which no longer show it to be a dead end. */
  private remember(entry: Entry): void {
    const record = this.recordOf(entry);
    this.abandoned.set(record.hash, record);
  }

  private recordOf(written: Entry): Abandoned {
    const { episode, change } = written;
    const hash = change.ast_hash ?? '';
    return (
      this.abandoned.get(hash) ?? {
        hash,
        written,
        first: written,
        baseVersion: change.previous_version,
        backedOutBy: change.backed_out_by ?? episode.id,
        episodeIds: new Set([episode.id]),
        timesTried: 0,
        reason: change.reason ?? undefined,
      }
    );
  }
}
