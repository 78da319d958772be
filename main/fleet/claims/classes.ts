import { isDestructive } from './intent';
import { covers, distinct, sharedBy, type Target } from './targets';
import type { ConflictClass, Footprint } from './work';

export interface Overlap {
  conflict_class: ConflictClass;
  /** `caller`: the two share nothing, but one edits a caller of what the other breaks. */
  relation: 'overlap' | 'caller';
  symbols: Target[];
}

/** How two pieces of work bear on each other, if at all. The order of the two never counts. */
export function overlapBetween(one: Footprint, other: Footprint): Overlap | undefined {
  const shared = sharedBy(one.targets, other.targets);
  if (shared.length > 0) {
    return { conflict_class: classOfOverlap(one, other), relation: 'overlap', symbols: shared };
  }
  const called = [...brokenUnder(one, other), ...brokenUnder(other, one)];
  if (called.length === 0) return undefined;
  return { conflict_class: 'B', relation: 'caller', symbols: distinct(called) };
}

export function worstClassOf(overlaps: readonly Overlap[]): ConflictClass {
  return overlaps.reduce<ConflictClass>(
    (worst, { conflict_class }) => (conflict_class > worst ? conflict_class : worst),
    'A',
  );
}

function classOfOverlap(one: Footprint, other: Footprint): ConflictClass {
  if (isDestructive(one.severity) || isDestructive(other.severity)) return 'C';
  return one.severity === 'additive' && other.severity === 'additive' ? 'A' : 'B';
}

/**
 * What `breaker` changes destructively and `editor` calls. Each side's graph is asked: the
 * breaker's has no edges to what it has removed, nor a call that the editor has just written.
 */
function brokenUnder(breaker: Footprint, editor: Footprint): Target[] {
  if (!isDestructive(breaker.severity)) return [];
  return [
    ...breaker.callers.filter(({ from }) => covers(editor.targets, from)).map(({ to }) => to),
    ...editor.callees.filter((callee) => covers(breaker.targets, callee)),
  ];
}
