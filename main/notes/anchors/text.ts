import { shortId } from '../../code';
import { withMore } from '../../platform/wording';
import type { Anchor } from './anchor';

const MAX_NAMED = 3;

/** What goes after a note wherever it is shown: nothing while its anchors are fresh. */
export function staleMark(anchors: readonly Anchor[]): string {
  const stale = anchors.filter(({ state }) => state !== 'fresh');
  if (stale.length === 0) return '';
  const named = stale.slice(0, MAX_NAMED).map(staleWords);
  const change = stale.find((anchor) => anchor.change)?.change;
  return ` [may be stale: ${withMore(named, stale.length).join(', ')}]${change ? ` (${change})` : ''}`;
}

export function staleWords({ symbol, state }: Anchor): string {
  return `${shortId(symbol)} ${state === 'gone' ? 'is gone' : 'has changed'}`;
}
