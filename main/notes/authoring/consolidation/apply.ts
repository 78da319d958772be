import { isDeepStrictEqual } from 'node:util';
import { fieldOf } from '../../../platform/front-matter';
import type { Work } from '../../../platform/slices';
import type { Brain } from '../../sources/brain/brain';
import type { Changes, FieldEdit, Seen } from './changes';
import type { Records } from './records';
import type { Reviews } from './reviews';
import { changeSynonyms } from './synonyms';

export interface RunStores {
  records: Records;
  reviews: Reviews;
}

/** Carries a plan out. `done` grows as it goes, so that even a run that fails can be undone. */
export function* applyChanges(
  brain: Brain,
  plan: Changes,
  done: Changes,
  { records, reviews }: RunStores,
): Work<void> {
  const ownEdits = new Map<string, string>();
  const isAsSeen = ({ path, version }: Seen): boolean =>
    brain.get(path)?.version === (ownEdits.get(path) ?? version);

  for (const archival of plan.archived) {
    if (isAsSeen(archival)) done.archived.push({ ...archival, file: brain.archive(archival.path) });
    yield;
  }
  for (const promotion of plan.promoted) {
    if (!isAsSeen(promotion)) continue;
    ownEdits.set(promotion.path, brain.edit(promotion.path, { fields: promotion.after }).version);
    done.promoted.push(promotion);
    yield;
  }
  records.setMarked('flags', brain.id, pathsOf(plan.flagged), true);
  done.flagged = plan.flagged;
  for (const merge of plan.merged) {
    if (!isAsSeen(merge) || !isAsSeen(merge.kept)) continue;
    done.merged.push({ ...merge, file: brain.archive(merge.path) });
    yield;
  }
  for (const review of plan.review) {
    if (reviews.open(brain, review)) done.review.push(review);
    yield;
  }
  changeSynonyms(brain.meta, plan);
  Object.assign(done, { added: plan.added, removed: plan.removed });
}

/** Takes back what still stands as the run left it. What anyone has changed since stays. */
export function* revertChanges(
  brain: Brain,
  done: Changes,
  { records, reviews }: RunStores,
): Work<void> {
  changeSynonyms(brain.meta, { added: done.removed, removed: done.added });
  for (const review of done.review) reviews.withdraw(brain.id, review);
  for (const { file } of done.merged.toReversed()) {
    restore(brain, file);
    yield;
  }
  records.setMarked('flags', brain.id, pathsOf(done.flagged), false);
  for (const promotion of done.promoted) {
    revertEdit(brain, promotion.path, promotion);
    yield;
  }
  for (const { file } of done.archived) {
    restore(brain, file);
    yield;
  }
}

export function logChanges(brain: Brain, done: Changes, author: string | undefined): void {
  const { archived, promoted, flagged, merged, review, added, removed } = done;
  const total = brain.meta.synonyms().size;
  const counts = { memories_promoted: promoted.length, chunks_flagged: flagged.length };
  const entries = [
    { op: 'consolidate_archive', count: archived.length, paths: pathsOf(archived) },
    ...flagged.map(({ path }) => ({ op: 'promote_candidate', path })),
    { op: 'consolidate_promote', ...counts },
    ...review.map(({ first, second, reason }) => {
      return { op: 'merge_candidate', paths: [first, second], reason };
    }),
    { op: 'consolidate_merge', merged: merged.length, flagged_for_review: review.length },
    { op: 'consolidate_synonyms', added: added.length, removed: removed.length, total },
  ];
  brain.meta.log(entries, author);
}

function pathsOf(documents: readonly Seen[]): string[] {
  return documents.map(({ path }) => path);
}

function restore(brain: Brain, file: string | undefined): void {
  if (file && brain.index.archived.has(file)) brain.restore(file);
}

function revertEdit(brain: Brain, path: string, { before, after }: FieldEdit): void {
  const document = brain.get(path);
  if (!document || document.warning) return;
  const unchanged = Object.keys(after).filter((key) =>
    isDeepStrictEqual(fieldOf(document.fields, key) ?? null, after[key]),
  );
  brain.edit(path, { fields: Object.fromEntries(unchanged.map((key) => [key, before[key]])) });
}
