import { DIFFERENCES, type Difference } from '../../likeness/judge';
import { listed } from '../../listed';
import type { Tier } from '../../note';
import { GLOBAL_PREFIX, type Brain } from '../../sources/brain/brain';
import type { Archival, Expansion, Review } from './changes';
import type { Run } from './consolidator';
import { synonymsAfter } from './synonyms';

interface Named {
  id: string;
  summary: string;
}

export interface ReviewPair {
  pair: [string, string];
  summaries: [string, string];
  reason: Difference;
}

export interface Report {
  run_id: string | null;
  archived: (Named & { reason: Archival['reason'] })[];
  promoted: (Named & { from: Tier; to: Tier })[];
  flagged: Named[];
  merged: { kept: string; archived: string; summary: string }[];
  /** Proposed in the Inbox, and left as they are. */
  unused: Named[];
  /** The pairs that this run found. */
  review: ReviewPair[];
  /** `total` counts terms. */
  synonyms: { added: Expansion[]; removed: Expansion[]; total: number };
}

/** `isPlan` says that the changes have not been made. */
export function reportOf({ runId, parts }: Run, isPlan = false): Report {
  const report: Report = {
    run_id: runId,
    archived: [],
    promoted: [],
    flagged: [],
    merged: [],
    unused: [],
    review: [],
    synonyms: { added: [], removed: [], total: 0 },
  };
  for (const { brain, changes, unused = [] } of parts) {
    for (const { id, summary } of unused) report.unused.push({ id, summary });
    for (const { path, file, reason } of changes.archived) {
      report.archived.push({ ...named(brain, path, file), reason });
    }
    for (const { path, from, to } of changes.promoted) {
      report.promoted.push({ ...named(brain, path), from, to });
    }
    for (const { path } of changes.flagged) report.flagged.push(named(brain, path));
    for (const { path, kept } of changes.merged) {
      const { id, summary } = named(brain, kept.path);
      report.merged.push({ kept: id, archived: named(brain, path).id, summary });
    }
    report.review.push(...changes.review.map((review) => pairOf(brain, review)));
    report.synonyms.added.push(...changes.added);
    report.synonyms.removed.push(...changes.removed);
    report.synonyms.total += (
      isPlan ? synonymsAfter(brain.meta, changes) : brain.meta.synonyms()
    ).size;
  }
  return report;
}

export function pairOf(brain: Brain, { first, second, reason }: Review): ReviewPair {
  const [a, b] = [named(brain, first), named(brain, second)];
  return { pair: [a.id, b.id], summaries: [a.summary, b.summary], reason };
}

export function reportLines({ archived, promoted, flagged, merged, synonyms }: Report): string[] {
  const expansion = ({ original, expansion: to }: Expansion): string => `${original} -> ${to}`;
  return [
    ...listed(
      'Archived',
      archived.map(({ id, reason }) => `${id} (${reason})`),
    ),
    ...listed(
      'Promoted',
      promoted.map(({ id, to }) => `${id} to ${to}`),
    ),
    ...listed(
      'Much used, and worth a wiki article',
      flagged.map(({ id }) => id),
    ),
    ...listed(
      'Merged',
      merged.map((merge) => `${merge.archived} into ${merge.kept}`),
    ),
    ...listed('Synonyms added', synonyms.added.map(expansion)),
    ...listed('Synonyms dropped', synonyms.removed.map(expansion)),
  ];
}

export function reviewLines(pairs: readonly ReviewPair[]): string[] {
  if (pairs.length === 0) return [];
  const texts = pairs.map(({ pair, summaries, reason }) =>
    [DIFFERENCES[reason], ...pair.map((id, index) => `    ${id}: ${summaries[index]}`)].join('\n'),
  );
  return [...listed('To review', texts), 'Pass settle to decide them, or leave them to the Inbox.'];
}

function named({ index, repoId }: Brain, path: string, file = ''): Named {
  const document = index.archived.get(file)?.document ?? index.byPath.get(path);
  return { id: repoId ? path : GLOBAL_PREFIX + path, summary: document?.summary ?? '' };
}
