import { shortId, type CodeSymbol } from '../../code';
import { isoTime } from '../../platform/clock';
import type { Work } from '../../platform/slices';
import { counted } from '../../platform/wording';
import { isPassing, type ChangeKind } from '../model';
import {
  symbolOf,
  type ChangeRow,
  type Entry,
  type EpisodeRow,
  type Records,
} from '../store/records';

const NET_KINDS = ['added', 'changed', 'removed', 'renamed', 'moved', 'reverted'] as const;

export type ChangeCounts = Record<(typeof NET_KINDS)[number], number>;

/** What a period did to a symbol, all in all. Its lines are those of its last change. */
export interface NetChange extends CodeSymbol {
  /** `reverted` when it ended as it began. */
  change: ChangeKind | 'reverted';
  previous_id?: string;
  signature_changed: boolean;
  /** The saves and commits that changed it. A commit of earlier saves is not counted again. */
  churn: number;
  /** These four are of its last change. */
  episode_id: number;
  timestamp: string;
  author?: string;
  agent_id?: string;
  /** With `mode: impact`. */
  dependents?: number;
}

interface Course {
  first: ChangeRow;
  last: Entry;
  churn: number;
  hasSignatureChanged: boolean;
  /** The hashes that saves have given it since its last commit. */
  saved: Set<string | null>;
}

/** The latest first. With `onlyWork`, what git wrote counts only where it undid uncommitted saves. */
export function* netChanges(
  records: Records,
  episodes: readonly EpisodeRow[],
  keeps: (entry: Entry) => boolean,
  { onlyWork = false } = {},
): Work<NetChange[]> {
  const courses = new Map<string, Course>();
  for (const { id: episodeId, repo_id: repoId } of episodes) {
    for (const entry of records.entries({ repoId, episodeId })) {
      const { episode, change } = entry;
      if (onlyWork && episode.kind === 'checkout' && !courses.get(change.lineage)?.saved.size)
        continue;
      if (change.is_own && keeps(entry)) follow(courses, entry);
    }
    yield;
  }
  const byLatest = (a: Course, b: Course) => b.last.episode.position - a.last.episode.position;
  return [...courses.values()].sort(byLatest).map(netChangeOf);
}

function follow(courses: Map<string, Course>, entry: Entry): void {
  const { episode, change } = entry;
  const course = courses.get(change.lineage) ?? {
    first: change,
    last: entry,
    churn: 0,
    hasSignatureChanged: false,
    saved: new Set<string | null>(),
  };
  courses.set(change.lineage, course);
  const wasSaved = episode.kind === 'commit' && course.saved.has(change.ast_hash);
  if (episode.kind === 'working_tree') course.saved.add(change.ast_hash);
  if (episode.kind === 'commit') course.saved.clear();
  if (wasSaved) return;
  course.last = entry;
  course.churn += Number(episode.kind !== 'checkout' && !(isPassing(episode) && course.churn > 0));
  course.hasSignatureChanged ||= change.signature_changed === 1;
}

function netChangeOf({ first, last, churn, hasSignatureChanged }: Course): NetChange {
  const { episode } = last;
  const firstId = first.previous_id ?? first.symbol_id;
  const change = netKindOf(first, last.change, firstId);
  const isStill = change === 'added' || change === 'removed' || change === 'reverted';
  return {
    ...symbolOf(last.change),
    change,
    ...(change !== 'added' && firstId !== last.change.symbol_id && { previous_id: firstId }),
    signature_changed: hasSignatureChanged && !isStill,
    churn,
    episode_id: episode.id,
    timestamp: isoTime(episode.time),
    author: episode.author ?? undefined,
    agent_id: episode.agent_id ?? undefined,
  };
}

function netKindOf(first: ChangeRow, last: ChangeRow, firstId: string): NetChange['change'] {
  const [before, after] = [first.previous_ast_hash, last.ast_hash];
  if (before === null) return after === null ? 'reverted' : 'added';
  if (after === null) return 'removed';
  if (firstId === last.symbol_id) return before === after ? 'reverted' : 'changed';
  return firstId.startsWith(`${last.path}:`) ? 'renamed' : 'moved';
}

export function countsOf(changes: readonly NetChange[]): ChangeCounts {
  const counts = { added: 0, changed: 0, removed: 0, renamed: 0, moved: 0, reverted: 0 };
  for (const { change } of changes) counts[change] += 1;
  return counts;
}

export function countsText(counts: ChangeCounts): string {
  return NET_KINDS.flatMap((kind) => (counts[kind] ? `${counts[kind]} ${kind}` : [])).join(', ');
}

export function netChangeLine(each: NetChange): string {
  const { previous_id, churn, dependents } = each;
  const marks = [
    previous_id && `was ${shortId(previous_id)}`,
    each.signature_changed && 'signature',
    dependents !== undefined && counted(dependents, 'dependent'),
    churn > 1 && `${churn} edits`,
    each.agent_id ?? each.author,
    each.timestamp.slice(0, 16).replace('T', ' '),
  ];
  const what = each.kind === 'module' ? 'top level of ' : '';
  return `${each.change} ${what}${shortId(each.id)} (${marks.filter(Boolean).join(', ')})`;
}
