/** What git would make of two sides' changes. */
import { hunksOf, linesOf, mergeText, type Hunk } from '../../platform/merge';
import type { ChangedFile, Changes } from './changes';
import type { Side } from './results';

/** A file that either side has changed. It has no text where it is absent. */
export interface MergedFile extends Record<Side, string | undefined> {
  path: string;
  /** Each side's change to it, which may have been made under the file's old path. */
  changes: Partial<Record<Side, ChangedFile>>;
  merged: string | undefined;
  /** What it holds after the merge is not known. */
  isUnknown: boolean;
  /** Set if both sides have changed it, and differently. */
  meeting?: Meeting;
}

export interface Meeting {
  /** The ancestor's text, whose lines the hunks count. */
  base: string;
  hunks: Record<Side, Hunk[]>;
  /** The first line of each place at which git will stop. */
  conflicts: number[];
  merged: string | undefined;
}

/** Git follows a file that has kept this share of its lines. */
const RENAME_LIKENESS = 0.5;

const meetings = new WeakMap<ChangedFile, WeakMap<ChangedFile, Meeting>>();

export function mergedFiles(sides: Record<Side, Changes>): MergedFile[] {
  const ours = followingMoves(sides.ours, sides.theirs);
  const theirs = followingMoves(sides.theirs, sides.ours);
  return Array.from(new Set([...ours.keys(), ...theirs.keys()]), (path) => {
    const [our, their] = [ours.get(path), theirs.get(path)];
    const [ownOur, ownTheir] = [sides.ours.get(path), sides.theirs.get(path)];
    const meeting = our && their && our.after !== their.after ? meetingOf(our, their) : undefined;
    return {
      path,
      changes: { ours: our, theirs: their },
      ours: ownOur ? ownOur.after : ownTheir?.before,
      theirs: ownTheir ? ownTheir.after : ownOur?.before,
      merged: meeting ? meeting.merged : (our ?? their)?.after,
      isUnknown: Boolean(
        our?.isUnread || their?.isUnread || (meeting && meeting.merged === undefined),
      ),
      meeting,
    };
  });
}

/** An edit to a file that the other side has moved goes to its new path. */
function followingMoves(edits: Changes, other: Changes): Changes {
  const moved = new Map(edits);
  for (const [path, edit] of edits) {
    const gone = other.get(path);
    if (!gone || gone.isUnread || gone.after !== undefined || edit.after === undefined) continue;
    const lines = new Set(linesOf(gone.before ?? ''));
    const [best] = [...other.values()]
      .filter((file) => file.before === undefined && !edits.has(file.path))
      .map((file) => {
        const now = new Set(linesOf(file.after ?? ''));
        const kept = [...now].filter((line) => lines.has(line)).length;
        return { path: file.path, likeness: kept / Math.max(lines.size, now.size) };
      })
      .sort((a, b) => b.likeness - a.likeness);
    if (!best || best.likeness < RENAME_LIKENESS) continue;
    moved.delete(path);
    moved.set(best.path, edit);
  }
  return moved;
}

function meetingOf(ours: ChangedFile, theirs: ChangedFile): Meeting {
  const known = meetings.get(ours) ?? new WeakMap<ChangedFile, Meeting>();
  meetings.set(ours, known);
  if (!known.has(theirs)) known.set(theirs, meet(ours, theirs));
  return known.get(theirs) as Meeting;
}

function meet(ours: ChangedFile, theirs: ChangedFile): Meeting {
  const base = ours.before ?? theirs.before;
  if (base === undefined || ours.after === undefined || theirs.after === undefined) {
    return { base: '', hunks: { ours: [], theirs: [] }, conflicts: [0], merged: undefined };
  }
  const [our = [], their = []] = [ours.after, theirs.after].map((text) =>
    hunksOf(linesOf(base), linesOf(text)),
  );
  const lacking = (hunks: Hunk[], others: Hunk[]): Hunk[] => {
    const shared = new Set(others.map((hunk) => JSON.stringify(hunk)));
    return hunks.filter((hunk) => !shared.has(JSON.stringify(hunk)));
  };
  const hunks = { ours: lacking(our, their), theirs: lacking(their, our) };
  const conflicts = hunks.ours.flatMap((one) =>
    hunks.theirs
      .filter((other) => one.start <= other.end && other.start <= one.end)
      .map((other) => Math.max(one.start, other.start)),
  );
  // Changes that only touch stop git, but it is plain what they will become.
  return { base, hunks, conflicts, merged: mergeText(base, ours.after, theirs.after) };
}
