import { byText, groupBy } from '../../../platform/collections';
import { mapping, type Work } from '../../../platform/slices';
import { differenceOf, type Difference } from '../../likeness/judge';
import { TIERS } from '../../note';
import { endOf } from '../../retention';
import type { Document } from '../../sources/brain/store/document';
import { keyOf } from '../../sources/brain/store/links';
import { seen, type Changes, type Merge, type Review } from './changes';
import { visitPairs, type Memory, type Pair } from './pairs';
import type { StoredReview } from './records';
import type { UsageStats } from './usage-stats';

export interface MergeContext {
  stats: UsageStats;
  /** The brain's open reviews, and the pairs that someone has said to keep apart. */
  reviews: readonly StoredReview[];
  /** Whether a document must stay as it is. */
  isSpared: (document: Document) => boolean;
}

/** More questions than this would bury the Inbox. The rest come up as these are settled. */
const MAX_OPEN_REVIEWS = 20;

/** Merges the memories that say the very same, and asks about those that come near it. */
export function* planMerges(
  all: readonly Memory[],
  context: MergeContext,
): Work<Pick<Changes, 'merged' | 'review'>> {
  const { stats, reviews, isSpared } = context;
  const apart = new Set(reviews.filter(({ is_open }) => !is_open).map(({ texts }) => texts));
  const isStaying = ({ document }: Memory): boolean => !stats.leaving.has(document.path);
  const worded = yield* mapping(all.filter(isStaying), ({ document, statement }) => {
    return { document, wording: statement.wording };
  });

  const merged: Merge[] = [];
  for (const same of groupBy(worded, ({ wording }) => wording).values()) {
    const [kept, ...others] = same.map(({ document }) => document).sort(precedence(stats));
    for (const other of others) {
      if (isSpared(other) || apart.has(textsOf(kept!, other)) || lossIn(other, kept!, stats))
        continue;
      stats.leaving.add(other.path);
      merged.push({ ...seen(other), kept: seen(kept!) });
    }
    yield;
  }

  // Each memory is asked about only with the one that it is most like.
  const closest = new Map<Memory, Pair>();
  yield* visitPairs(stats.brain, all.filter(isStaying), (pair) => {
    if (apart.size > 0 && apart.has(textsOf(pair.first.document, pair.second.document))) return;
    for (const memory of [pair.first, pair.second]) {
      if (pair.likeness > (closest.get(memory)?.likeness ?? -1)) closest.set(memory, pair);
    }
  });
  return { merged, review: newReviews([...closest.values()], context) };
}

export function textsOf(a: Document, b: Document): string {
  return [a.textHash, b.textHash].sort().join(' ');
}

/** What would be lost with a memory, although another says the same. */
function lossIn(other: Document, kept: Document, { brain }: UsageStats): Difference | undefined {
  const pointers = new Set(pointersOf(kept));
  if (pointersOf(other).some((pointer) => !pointers.has(pointer))) return 'complementary';
  const isWanted =
    other.pinned ||
    TIERS.indexOf(other.tier) > TIERS.indexOf(kept.tier) ||
    brain.usage.verdictOn(other.path) === 'restored';
  return isWanted ? 'protected' : undefined;
}

function pointersOf({ anchors, links }: Document): string[] {
  return [...anchors, ...links.map(({ type, target }) => `${type} ${keyOf(target)}`)];
}

/** The one to keep comes first. Above all, it must not end before the others. */
function precedence(stats: UsageStats): (a: Document, b: Document) => number {
  const end = (document: Document): number => endOf(document) ?? Number.MAX_VALUE;
  return (a, b) =>
    end(b) - end(a) ||
    stats.useOf(b) - stats.useOf(a) ||
    Number(b.pinned) - Number(a.pinned) ||
    TIERS.indexOf(b.tier) - TIERS.indexOf(a.tier) ||
    b.indexedAt - a.indexedAt ||
    byText(a.path, b.path);
}

function newReviews(pairs: Pair[], { stats, reviews }: MergeContext): Review[] {
  const open = reviews.filter(({ is_open, first, second }) => {
    return is_open && !stats.leaving.has(first) && !stats.leaving.has(second);
  });
  const asked = new Set(open.map(({ texts }) => texts));
  const found: Review[] = [];
  for (const { first, second } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (open.length + found.length >= MAX_OPEN_REVIEWS) break;
    const texts = textsOf(first.document, second.document);
    if (asked.has(texts)) continue;
    const [kept, other] = [first.document, second.document].sort(precedence(stats));
    const reason = differenceOf(first.statement, second.statement) ?? lossIn(other!, kept!, stats);
    if (!reason) continue;
    asked.add(texts);
    found.push({ first: first.document.path, second: second.document.path, texts, reason });
  }
  return found;
}
