import { DAY_MS } from '../../platform/clock';
import type { Note, Tier } from '../note';

/** What a pointer's score is made of, before the weights. */
export interface ScoreParts {
  relevance: number;
  type_boost: number;
  tier: number;
  recency: number;
}

const TYPE_BOOSTS: Partial<Record<Note['type'], number>> = {
  decision: 0.25,
  preference: 0.25,
  wiki: 0.2,
  pattern: 0.15,
};
const OTHER_BOOST = 0.1;
const TIER_WEIGHTS: Record<Tier, number> = { semantic: 1.3, episodic: 1, working: 0.8 };
const FADES_IN_MS = 90 * DAY_MS;

export function partsOf(note: Note, relevance: number, now: number): ScoreParts {
  const age = Math.max(0, now - note.indexedAt);
  return {
    relevance,
    type_boost: TYPE_BOOSTS[note.type] ?? OTHER_BOOST,
    tier: TIER_WEIGHTS[note.tier],
    recency: 1 - Math.min(age / FADES_IN_MS, 1),
  };
}

/** What each part adds to the score. */
export function weighted({ relevance, type_boost, tier, recency }: ScoreParts): ScoreParts {
  return { relevance: 0.35 * relevance, type_boost, tier: 0.2 * tier, recency: 0.2 * recency };
}

export function scoreOf(parts: ScoreParts): number {
  const { relevance, type_boost, tier, recency } = weighted(parts);
  return relevance + type_boost + tier + recency;
}
