import { DAY_MS } from '../../../../platform/clock';
import { byText } from '../../../../platform/collections';
import type { Work } from '../../../../platform/slices';
import { expiryOf, TIERS, type Document } from '../../../sources/brain/store/document';
import { keyOf } from '../../../sources/brain/store/links';
import { seen, type Changes, type Merge, type Review } from '../changes';
import type { StoredReview } from '../records';
import { earnedTier, editOf } from '../rules';
import type { UsageStats } from '../usage-stats';
import { COMPARED_LENGTH, visitPairs, type Memory, type Pair } from './pairs';
import { differenceOf, type Difference } from './verdict';

export interface MergeContext {
  standing: UsageStats;
  /** The brain's open reviews, and the pairs that someone has said to keep apart. */
  reviews: readonly StoredReview[];
  /** Paths that must not be archived. */
  spared: ReadonlySet<string>;
  /** Paths whose TTL this run clears. */
  promoted: ReadonlySet<string>;
}

/** More questions than this would bury the Inbox. The rest come up as these are settled. */
const MAX_OPEN_REVIEWS = 20;

/** Step 3. It searches again after any merge, since fewer memories bring other pairs together. */
export function* planMerges(
  all: readonly Memory[],
  context: MergeContext,
): Work<Pick<Changes, 'merged' | 'review'>> {
  const { standing, reviews } = context;
  const merged: Merge[] = [];
  const apart = new Set(reviews.filter(({ is_open }) => !is_open).map(({ texts }) => texts));
  for (;;) {
    const memories = all.filter(({ document }) => !standing.leaving.has(document.path));
    const duplicates = new Map<Document, Document>();
    const closest = new Map<Memory, Pair>();
    yield* visitPairs(standing.brain, memories, (pair) => {
      if (apart.size > 0 && apart.has(textsOf(pair.first.document, pair.second.document))) return;
      if (reasonToAsk(pair, context)) return keepClosest(closest, pair);
      const [kept, other] = ranked(pair, standing);
      const rival = duplicates.get(other);
      const isBest = !rival || precedence(kept, rival, standing) < 0;
      if (isBest && !context.spared.has(other.path)) duplicates.set(other, kept);
    });

    if (duplicates.size === 0) {
      return { merged: withLastKeepers(merged, context), review: newReviews(closest, context) };
    }
    const bestFirst = [...duplicates].sort(([a], [b]) => precedence(a, b, standing));
    for (const [other, kept] of bestFirst) {
      if (standing.leaving.has(kept.path)) continue;
      standing.leaving.add(other.path);
      merged.push({ ...seen(other), kept: seen(kept) });
    }
  }
}

export function textsOf(a: Document, b: Document): string {
  return [a.textHash, b.textHash].sort().join(' ');
}

/** Undefined where one of the two can go without asking. */
function reasonToAsk(pair: Pair, { standing }: MergeContext): Difference | undefined {
  const { first, second, overlap } = pair;
  const difference = differenceOf(first.statement, second.statement, overlap);
  if (difference) return difference;

  const { brain } = standing;
  const [kept, other] = ranked(pair, standing);
  const isLong = (document: Document): boolean => brain.bodyOf(document).length > COMPARED_LENGTH;
  if (kept.textHash !== other.textHash && (isLong(kept) || isLong(other))) return 'wording';
  const pointers = new Set(pointersOf(kept));
  if (pointersOf(other).some((pointer) => !pointers.has(pointer))) return 'complementary';
  const isSemantic = (document: Document): boolean => earnedTier(document, standing) === 'semantic';
  const isWanted =
    other.pinned ||
    (isSemantic(other) && !isSemantic(kept)) ||
    brain.usage.verdictOn(other.path)?.verdict === 'restored';
  return isWanted ? 'protected' : undefined;
}

function pointersOf({ anchors, links }: Document): string[] {
  return [...anchors, ...links.map(({ type, target }) => `${type} ${keyOf(target)}`)];
}

function ranked({ first, second }: Pair, standing: UsageStats): [kept: Document, other: Document] {
  const [a, b] = [first.document, second.document];
  return precedence(a, b, standing) < 0 ? [a, b] : [b, a];
}

/** Negative when `a` is the one to keep. */
function precedence(a: Document, b: Document, standing: UsageStats): number {
  return (
    standing.useOf(b) - standing.useOf(a) ||
    Number(b.pinned) - Number(a.pinned) ||
    TIERS.indexOf(earnedTier(b, standing)) - TIERS.indexOf(earnedTier(a, standing)) ||
    b.words - a.words ||
    b.indexedAt - a.indexedAt ||
    byText(a.path, b.path)
  );
}

/** Names the memory that remains in the end, which must not expire before those that it replaces. */
function withLastKeepers(merges: Merge[], { standing, promoted }: MergeContext): Merge[] {
  const { byPath } = standing.brain.index;
  const keepers = new Map(merges.map(({ path, kept }) => [path, kept]));
  const extended = new Map<string, number>();
  const endOf = (document: Document): number =>
    promoted.has(document.path) ? Infinity : (expiryOf(document) ?? Infinity);

  return merges.map((merge) => {
    let { kept } = merge;
    while (keepers.has(kept.path)) kept = keepers.get(kept.path)!;
    const [keeper, other] = [byPath.get(kept.path), byPath.get(merge.path)];
    const end = other ? endOf(other) : 0;
    const isLonger = keeper && end - (extended.get(kept.path) ?? endOf(keeper)) > DAY_MS;
    if (!isLonger) return { ...merge, kept };
    extended.set(kept.path, end);
    const ttl_days = end === Infinity ? null : Math.ceil((end - keeper.indexedAt) / DAY_MS);
    return { ...merge, kept, extension: editOf(keeper, { ttl_days }) };
  });
}

function keepClosest(closest: Map<Memory, Pair>, pair: Pair): void {
  for (const memory of [pair.first, pair.second]) {
    if (pair.likeness > (closest.get(memory)?.likeness ?? -1)) closest.set(memory, pair);
  }
}

/** Each memory is asked about only with the one that it is most like. */
function newReviews(closest: Map<Memory, Pair>, context: MergeContext): Review[] {
  const { standing, reviews } = context;
  const open = reviews.filter(({ is_open, first, second }) => {
    return is_open && !standing.leaving.has(first) && !standing.leaving.has(second);
  });
  const asked = new Set(open.map(({ texts }) => texts));
  const found: Review[] = [];
  for (const pair of [...closest.values()].sort((a, b) => b.likeness - a.likeness)) {
    if (open.length + found.length >= MAX_OPEN_REVIEWS) break;
    const [first, second] = [pair.first.document, pair.second.document];
    const texts = textsOf(first, second);
    const reason = reasonToAsk(pair, context);
    if (asked.has(texts) || !reason) continue;
    asked.add(texts);
    found.push({ first: first.path, second: second.path, texts, reason });
  }
  return found;
}
