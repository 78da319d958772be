import { DAY_MS } from '../../../platform/clock';
import { fieldOf, type Fields } from '../../../platform/front-matter';
import {
  expiryOf,
  TIER_CONFIDENCE,
  type Document,
  type Tier,
} from '../../sources/brain/store/document';
import type { Archival, FieldEdit } from './changes';
import type { UsageStats } from './usage-stats';

export const UNUSED_DAYS = 30;
export const TO_EPISODIC = { sessions: 3, accesses: 5 };
export const TO_SEMANTIC = { accesses: 10, backlinks: 3 };

/** Step 1. A file whose front matter cannot be read stays, as it may say `pinned`. */
export function reasonToArchive(
  document: Document,
  standing: UsageStats,
  now: number,
  hasFreshAnchor: (document: Document) => boolean,
): Archival['reason'] | undefined {
  const { kind, pinned, tier, warning, ttlDays } = document;
  if (kind === 'wiki' || pinned || tier === 'semantic' || warning) return undefined;
  const reason = lapseOf(document, standing, now);
  if (!reason || (ttlDays === undefined && hasFreshAnchor(document))) return undefined;

  // One that was brought back on purpose begins its life again.
  const verdict = standing.brain.usage.verdictOn(document.path);
  if (verdict?.verdict !== 'restored' || verdict.at <= document.indexedAt) return reason;
  return lapseOf({ ...document, indexedAt: verdict.at }, standing, now);
}

/** Step 2: the highest tier that a memory's counts allow. */
export function earnedTier(document: Document, standing: UsageStats): Tier {
  const isEpisodic = document.tier === 'episodic' || isMuchUsed(document, standing);
  if (document.tier === 'semantic' || !isEpisodic) return document.tier;
  const isSemantic =
    standing.accessesOf(document).count >= TO_SEMANTIC.accesses ||
    standing.backlinksOf(document) >= TO_SEMANTIC.backlinks;
  return isSemantic ? 'semantic' : 'episodic';
}

export function isMuchUsed(document: Document, standing: UsageStats): boolean {
  const { sessions, count } = standing.accessesOf(document);
  return sessions >= TO_EPISODIC.sessions || count >= TO_EPISODIC.accesses;
}

export function promotionEdit(document: Document, tier: Tier): FieldEdit {
  const ttl = document.ttlDays === undefined ? {} : { ttl_days: null };
  return editOf(document, { tier, confidence: TIER_CONFIDENCE[tier], ...ttl });
}

export function editOf({ fields }: Document, after: Fields): FieldEdit {
  const before = Object.fromEntries(Object.keys(after).map((key) => [key, fieldOf(fields, key)]));
  return { before, after };
}

function lapseOf(
  document: Document,
  standing: UsageStats,
  now: number,
): Archival['reason'] | undefined {
  if (document.kind === 'memory' && now > (expiryOf(document) ?? Infinity)) return 'expired';
  const isOld = now - document.indexedAt > UNUSED_DAYS * DAY_MS;
  const isUnused = standing.accessesOf(document).count === 0 && !standing.isLinked(document);
  return isOld && isUnused ? 'unused' : undefined;
}
