import type { CheckoutReport, Freshness } from '../../main/code';
import type { Tone } from '../components/appearance';

export interface StateLabel {
  label: string;
  tone: Tone;
}

const LABELS: Record<Freshness, StateLabel> = {
  fresh: { label: 'Up to date', tone: 'good' },
  indexing: { label: 'Indexing', tone: 'accent' },
  partial: { label: 'Unfinished', tone: 'warning' },
  stale: { label: 'Behind HEAD', tone: 'warning' },
  unwatched: { label: 'Paused', tone: 'neutral' },
  missing: { label: 'Folder missing', tone: 'danger' },
  error: { label: 'Not updating', tone: 'danger' },
};

const MOST_URGENT_FIRST: Tone[] = ['danger', 'accent', 'warning', 'good', 'neutral'];

export function freshnessOf({ freshness }: Pick<CheckoutReport, 'freshness'>): StateLabel {
  return LABELS[freshness];
}

/** The state that stands for all of these checkouts. */
export function overallFreshness(checkouts: Pick<CheckoutReport, 'freshness'>[]): StateLabel {
  const urgency = ({ tone }: StateLabel): number => MOST_URGENT_FIRST.indexOf(tone);
  const [worst] = checkouts.map(freshnessOf).sort((a, b) => urgency(a) - urgency(b));
  return worst ?? { label: 'No folders yet', tone: 'neutral' };
}
