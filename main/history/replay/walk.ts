import { isPassing, RESTORE_MESSAGE } from '../model';
import type { Entry, EpisodeRow } from '../store/records';
import { Attempt } from './attempt';

/** A version that was backed out, as it is found in a story. */
export interface Abandoned {
  hash: string;
  /** The latest change that wrote it, and the first. */
  written: Entry;
  first: Entry;
  /** The version that was gone back to. */
  baseVersion: number | null;
  /** Undefined where a source has been erased. */
  attempt: Attempt | undefined;
  backedOutBy: number;
  /** Undefined once it has expired. */
  backOut: EpisodeRow | undefined;
  /** Every episode that wrote it or backed it out. */
  episodeIds: Set<number>;
  timesTried: number;
  reason: string | undefined;
  /** It tried nothing: a debug print, a line commented out, or earlier work taken out for a moment. */
  isProbe: boolean;
  /** The hashes of the saves that led up to it, which are taken up again with it. */
  after: (string | null)[];
  /** It was taken up again. */
  isResumed: boolean;
}

interface Step {
  /** Null while the symbol does not exist. */
  hash: string | null;
  version: number | null;
  isSaved?: boolean;
}

const REVERT = /^Revert\b|^This reverts commit /im;
/** Older versions are known by their hash alone, so that a long story is not compared with itself. */
const MOST_COMPARED = 12;

/** Follows one checkout. Going back to a version on the way here abandons all that came after it. */
export class Walk {
  /** By hash, in the order in which they were last backed out. */
  readonly abandoned = new Map<string, Abandoned>();
  private way: Step[] = [];
  private readonly writers = new Map<string, Entry>();
  private readonly visited = new Set<string | null>();
  private lastCommit: Entry | undefined;

  constructor(private readonly sourceOf: (version: number | null) => string | undefined) {}

  take(entry: Entry): void {
    const { episode, change } = entry;
    const { ast_hash: hash, previous_ast_hash: previous, version } = change;
    if (episode.kind === 'commit') return this.takeCommit(entry);
    if (this.way.at(-1)?.hash !== previous) {
      this.goTo({ hash: previous, version: change.previous_version });
    }
    const isSave = episode.kind === 'working_tree' && !isPassing(episode);
    const left = this.goTo({ hash, version, isSaved: isSave });
    // A switch or a stash sets work aside, but a restore throws it away.
    if (isSave || episode.message === RESTORE_MESSAGE) this.backOut(left, entry);
    if (hash !== null && isSave) this.noteWriter(hash, entry, left.length > 0);
    this.resumeBy(entry);
  }

  private backOut(left: Step[], by: Entry): void {
    // Deleting code and putting it back tries nothing.
    for (const [index, { hash }] of left.entries()) {
      const written = hash === null ? undefined : this.writers.get(hash);
      // Git can lay any commit's file here. Only undoing the latest commit by hand is a verdict.
      const isUndone = written === this.lastCommit && hash === by.change.previous_ast_hash;
      const isTried = written?.episode.kind === 'working_tree';
      if (written && (isTried || (isUndone && by.episode.kind === 'working_tree'))) {
        this.abandon(written, by, [...this.way, ...left.slice(0, index)]);
      }
    }
  }

  private noteWriter(hash: string, entry: Entry, isWayBack: boolean): void {
    const writer = this.writers.get(hash);
    // To write what a commit holds is no attempt, unless that commit was backed out.
    const isCommitted = writer?.episode.kind === 'commit' && !this.abandoned.has(hash);
    if (!writer || !(isWayBack || isCommitted)) this.writers.set(hash, entry);
    // One with a reason outlasts the episodes around it, which no longer show it to be a dead end.
    if (entry.change.backed_out_by !== null && !this.abandoned.has(hash)) {
      this.abandoned.set(hash, this.recordOf(entry, entry.change.previous_version));
    }
  }

  /** A reason outlives a return: once that change is out of the code again, it is a dead end again. */
  private resumeBy(entry: Entry): void {
    const present = this.presentIn(entry);
    for (const each of this.abandoned.values()) {
      if (each.reason) each.isResumed = each.backOut !== undefined && present.includes(each);
      else
        each.isResumed ||= present.some(
          (later) => later === each || later.after.includes(each.hash),
        );
    }
  }

  private presentIn({ episode, change }: Entry): Abandoned[] {
    const all = [...this.abandoned.values()];
    const compared = new Set(all.filter(({ isResumed }) => !isResumed).slice(-MOST_COMPARED));
    return all.filter((each) => {
      if (each.hash === change.ast_hash) return true;
      if (each.backedOutBy === episode.id || !(each.reason || compared.has(each))) return false;
      return each.attempt?.isMadeIn(this.sourceOf(change.version));
    });
  }

  private takeCommit(entry: Entry): void {
    const { episode, change } = entry;
    const { ast_hash: hash, previous_ast_hash: previous, version } = change;
    const last = this.lastCommit?.change;
    const undoes = hash !== null && last?.ast_hash === previous && last.previous_ast_hash === hash;
    const written = previous === null ? undefined : this.writers.get(previous);
    const isRevert = undoes || REVERT.test(episode.message ?? '');
    // The save that this commit records may have backed it out already, or brought it back.
    const isKnown = [previous, hash].some((each) => this.abandoned.has(each ?? ''));
    const isTakenBack = this.abandoned.get(previous ?? '')?.isResumed;
    if (isRevert && written && hash !== previous && (!isKnown || isTakenBack)) {
      this.abandon(written, entry);
    }

    this.lastCommit = entry;
    // Absence is no longer a version to go back to: from here on a removal is a change like another.
    this.way = this.way.filter((step) => step.hash !== null && !step.isSaved);
    if (this.way.length === 0 && previous !== null) {
      this.goTo({ hash: previous, version: change.previous_version });
    }
    this.goTo({ hash, version });
    if (hash === null) return;
    for (const each of this.presentIn(entry)) this.abandoned.delete(each.hash);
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

  private abandon(written: Entry, by: Entry, before: Step[] = []): void {
    const fresh = this.recordOf(written, by.change.version);
    const known = this.abandoned.get(fresh.hash) ?? fresh;
    const reason = [written.change, written.episode, by.change, by.episode].find(
      (each) => each.reason,
    )?.reason;
    this.abandoned.delete(fresh.hash);
    this.abandoned.set(fresh.hash, {
      ...fresh,
      first: known.first,
      backedOutBy: by.episode.id,
      backOut: by.episode,
      after: before.slice(-MOST_COMPARED).map(({ hash }) => hash),
      episodeIds: known.episodeIds.add(written.episode.id).add(by.episode.id),
      timesTried: known.timesTried + 1,
      reason: reason ?? known.reason,
      isProbe: by.episode.kind !== 'commit' && this.isProbe(fresh),
    });
  }

  /** Taking a fix out to watch a test fail gives a version whose every hunk an earlier one had. */
  private isProbe({ attempt }: Abandoned): boolean {
    const earlier = this.way.slice(-MOST_COMPARED, -1);
    const wasThere = ({ version }: Step) => attempt?.isMadeIn(this.sourceOf(version));
    return Boolean(attempt?.isProbe) || earlier.some(wasThere);
  }

  private recordOf(written: Entry, baseVersion: number | null): Abandoned {
    const { episode, change } = written;
    const source = this.sourceOf(change.version);
    const base = this.sourceOf(baseVersion) ?? '';
    return {
      hash: change.ast_hash ?? '',
      written,
      first: written,
      baseVersion,
      attempt: source === undefined ? undefined : new Attempt(change.path, base, source),
      backedOutBy: change.backed_out_by ?? episode.id,
      backOut: undefined,
      episodeIds: new Set([episode.id]),
      timesTried: 0,
      reason: change.reason ?? undefined,
      isProbe: false,
      after: [],
      isResumed: false,
    };
  }
}
