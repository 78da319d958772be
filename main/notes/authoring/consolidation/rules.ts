import { fieldOf } from '../../../platform/front-matter';
import type { Tier } from '../../note';
import { TIER_CONFIDENCE, type Document } from '../../sources/brain/store/document';
import type { FieldEdit } from './changes';
import type { UsageStats } from './usage-stats';

export const TO_EPISODIC = { sessions: 3, accesses: 5 };
export const TO_SEMANTIC = { accesses: 10, backlinks: 3 };

/** The highest tier that a memory's counts allow. */
export function earnedTier(document: Document, stats: UsageStats): Tier {
  const isEpisodic = document.tier === 'episodic' || isMuchUsed(document, stats);
  if (document.tier === 'semantic' || !isEpisodic) return document.tier;
  const isSemantic =
    stats.accessesOf(document).count >= TO_SEMANTIC.accesses ||
    stats.backlinksOf(document) >= TO_SEMANTIC.backlinks;
  return isSemantic ? 'semantic' : 'episodic';
}

export function isMuchUsed(document: Document, stats: UsageStats): boolean {
  const { sessions, count } = stats.accessesOf(document);
  return sessions >= TO_EPISODIC.sessions || count >= TO_EPISODIC.accesses;
}

export function promotionEdit({ fields }: Document, tier: Tier): FieldEdit {
  return {
    before: { tier: fieldOf(fields, 'tier'), confidence: fieldOf(fields, 'confidence') },
    after: { tier, confidence: TIER_CONFIDENCE[tier] },
  };
}
