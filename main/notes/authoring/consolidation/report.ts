import { sumOf } from '../../../platform/collections';
import { DIFFERENCES, type Difference } from '../../likeness/judge';
import { listed } from '../../listed';
import type { Tier } from '../../note';
import type { Brain } from '../../sources/brain/brain';
import type { Archival, Changes, Expansion, Review } from './changes';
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
  const gathered = <Item>(pick: (changes: Changes, brain: Brain) => Item[]): Item[] =>
    parts.flatMap(({ changes, brain }) => pick(changes, brain));
  const total = sumOf(
    parts,
    ({ brain: { meta }, changes }) =>
      (isPlan ? synonymsAfter(meta, changes) : meta.synonyms()).size,
  );
  return {
    run_id: runId,
    archived: gathered(({ archived }, brain) =>
      archived.map(({ path, file, reason }) => ({ ...named(brain, path, file), reason })),
    ),
    promoted: gathered(({ promoted }, brain) =>
      promoted.map(({ path, from, to }) => ({ ...named(brain, path), from, to })),
    ),
    flagged: gathered(({ flagged }, brain) => flagged.map(({ path }) => named(brain, path))),
    merged: gathered(({ merged }, brain) =>
      merged.map(({ path, kept }) => {
        const { id, summary } = named(brain, kept.path);
        return { kept: id, archived: brain.idOf(path), summary };
      }),
    ),
    unused: parts.flatMap(({ unused = [] }) => unused.map(({ id, summary }) => ({ id, summary }))),
    review: gathered(({ review }, brain) => review.map((each) => pairOf(brain, each))),
    synonyms: {
      added: gathered(({ added }) => added),
      removed: gathered(({ removed }) => removed),
      total,
    },
  };
}

export function pairOf(brain: Brain, { first, second, reason }: Review): ReviewPair {
  const [a, b] = [named(brain, first), named(brain, second)];
  return { pair: [a.id, b.id], summaries: [a.summary, b.summary], reason };
}

export function reportLines({ archived, promoted, flagged, merged, synonyms }: Report): string[] {
  const expansion = ({ original, expansion: to }: Expansion): string => `${original} -> ${to}`;
  return [
    ...listed('Archived', archived, ({ id, reason }) => `${id} (${reason})`),
    ...listed('Promoted', promoted, ({ id, to }) => `${id} to ${to}`),
    ...listed('Much used, and worth a wiki article', flagged, ({ id }) => id),
    ...listed('Merged', merged, (merge) => `${merge.archived} into ${merge.kept}`),
    ...listed('Synonyms added', synonyms.added, expansion),
    ...listed('Synonyms dropped', synonyms.removed, expansion),
  ];
}

export function reviewLines(pairs: readonly ReviewPair[]): string[] {
  if (pairs.length === 0) return [];
  const texts = pairs.map(({ pair, summaries, reason }) =>
    [DIFFERENCES[reason], ...pair.map((id, index) => `    ${id}: ${summaries[index]}`)].join('\n'),
  );
  return [...listed('To review', texts), 'Pass settle to decide them, or leave them to the Inbox.'];
}

function named(brain: Brain, path: string, file = ''): Named {
  const document = brain.index.archived.get(file)?.document ?? brain.index.byPath.get(path);
  return { id: brain.idOf(path), summary: document?.summary ?? '' };
}
