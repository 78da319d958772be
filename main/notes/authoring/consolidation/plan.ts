import type { Work } from '../../../platform/slices';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';
import { noChanges, seen, subjectOf, type Changes, type Expansion } from './changes';
import { planMerges } from './merging/merges';
import { comparableMemories } from './merging/pairs';
import type { Records } from './records';
import { earnedTier, isMuchUsed, promotionEdit, reasonToArchive } from './rules';
import type { UsageStats } from './usage-stats';
import { planSynonyms } from './synonyms';

export interface PlanContext {
  view: BrainView;
  standing: UsageStats;
  records: Records;
  now: number;
  hasFreshAnchor: (document: Document) => boolean;
  /** Subjects to leave alone, as `subjectsOf` names them. */
  spared: ReadonlySet<string>;
}

/** All four steps for one brain, each seeing the outcome of those before. Nothing is written. */
export function* planChanges(context: PlanContext): Work<Changes> {
  const { view, standing, records, now, hasFreshAnchor, spared } = context;
  const { brain, leaving } = standing;
  const changes = noChanges();
  const documents = brain.documents().filter(({ path }) => !spared.has(path));

  for (const document of documents) {
    const reason = reasonToArchive(document, standing, now, hasFreshAnchor);
    if (reason) {
      changes.archived.push({ ...seen(document), reason });
      leaving.add(document.path);
    }
    yield;
  }

  const flagged = records.flaggedIn(brain.id);
  for (const document of documents.filter(({ path }) => !leaving.has(path))) {
    const { kind, tier, path, warning } = document;
    const to = kind === 'memory' && !warning ? earnedTier(document, standing) : tier;
    if (to !== tier) {
      changes.promoted.push({ ...seen(document), from: tier, to, ...promotionEdit(document, to) });
    }
    const isCandidate = kind === 'chunk' && isMuchUsed(document, standing);
    if (isCandidate && !flagged.has(path) && !standing.isCited(document)) {
      changes.flagged.push(seen(document));
    }
    yield;
  }

  const promoted = new Set(changes.promoted.map(({ path }) => path));
  const reviews = records.reviewsIn(brain.id);
  const memories = yield* comparableMemories(view, brain);
  const merges = yield* planMerges(memories, { standing, reviews, spared, promoted });

  const { added, removed } = brain.meta.synonymsWarning ? changes : planSynonyms(brain.meta);
  const isFree = (pair: Expansion): boolean => !spared.has(subjectOf(pair));
  return { ...changes, ...merges, added: added.filter(isFree), removed: removed.filter(isFree) };
}
