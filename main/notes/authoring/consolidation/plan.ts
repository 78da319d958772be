import type { Work } from '../../../platform/slices';
import { hasEnded } from '../../retention';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';
import { noChanges, seen, subjectOf, type Changes, type Expansion } from './changes';
import { planMerges } from './merges';
import { comparableMemories } from './pairs';
import type { Records } from './records';
import { earnedTier, isMuchUsed, promotionEdit } from './rules';
import { planSynonyms } from './synonyms';
import type { UsageStats } from './usage-stats';

export interface PlanContext {
  view: BrainView;
  stats: UsageStats;
  records: Records;
  now: number;
  hasFreshAnchor: (document: Document) => boolean;
}

/** What a run must leave alone. */
export interface Spared {
  /** As `subjectsOf` names them. */
  subjects: ReadonlySet<string>;
  /** The daily run changes nothing in a folder of the user's. */
  attachedFiles: boolean;
}

/** All four steps for one brain, each seeing the outcome of those before. Nothing is written. */
export function* planChanges(context: PlanContext, spared: Spared): Work<Changes> {
  const { view, stats, records, now } = context;
  const { brain, leaving } = stats;
  const changes = noChanges();
  const isSpared = ({ path }: Document): boolean =>
    spared.subjects.has(path) || (spared.attachedFiles && brain.isAttached(path));
  const documents = brain.documents().filter((document) => !isSpared(document));

  for (const document of documents) {
    if (document.kind === 'memory' && hasEnded(document, now)) {
      changes.archived.push({ ...seen(document), reason: 'expired' });
      leaving.add(document.path);
    }
    yield;
  }

  const flagged = records.marked('flags', brain.id);
  for (const document of documents.filter(({ path }) => !leaving.has(path))) {
    const { kind, tier, path, warning } = document;
    const to = kind === 'memory' && !warning ? earnedTier(document, stats) : tier;
    if (to !== tier) {
      changes.promoted.push({ ...seen(document), from: tier, to, ...promotionEdit(document, to) });
    }
    const isCandidate = kind === 'chunk' && isMuchUsed(document, stats);
    if (isCandidate && !flagged.has(path) && !stats.isCited(document)) {
      changes.flagged.push(seen(document));
    }
    yield;
  }

  const reviews = records.reviewsIn(brain.id);
  const memories = yield* comparableMemories(view, brain);
  const merges = yield* planMerges(memories, { stats, reviews, isSpared });

  const { added, removed } =
    brain.meta.synonymsWarning || (spared.attachedFiles && brain.isAttached())
      ? changes
      : planSynonyms(brain.meta);
  const isFree = (pair: Expansion): boolean => !spared.subjects.has(subjectOf(pair));
  return { ...changes, ...merges, added: added.filter(isFree), removed: removed.filter(isFree) };
}
