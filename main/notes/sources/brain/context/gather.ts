import { DAY_MS } from '../../../../platform/clock';
import { pointerTo, type Pointer } from '../memories/pointer';
import { contradicts, corrects, newerFirst, type Corrected } from '../search/corrections';
import { findMatches, logExpansions, type Matches } from '../search/matches';
import { withReplacements } from '../search/replacements';
import { givesOtherValue, retires, subjectOf } from '../search/subject';
import { termsOf } from '../search/terms';
import type { BrainServices } from '../services';
import type { Document } from '../store/document';
import type { BrainView } from '../view';
import type { Reading } from './prompts';
import { alsoOnSubject, keyTermsOf, relevantAmong, type Relevant } from './relevance';
import { partsOf, scoreOf, type ScoreParts } from './score';

export interface ContextPointer extends Pointer {
  score: number;
  parts: ScoreParts;
  /** The key terms that it has. */
  matched: string[];
}

export interface BrainContext extends Pick<Reading, 'path' | 'reason'> {
  /** The key terms. */
  terms: string[];
  results: ContextPointer[];
}

export interface ContextQuestion {
  prompt: string;
  sessionId: string | undefined;
  agentId: string | undefined;
  /** Leaves no trace, in the log or in the session. */
  isPreview: boolean;
  /** How long the model may take. */
  waitMs?: number;
}

interface Scored extends Relevant {
  score: number;
  parts: ScoreParts;
}

const MAX_RESULTS = 10;
const CANDIDATES = 30;
const RECENT_MS = 7 * DAY_MS;
const TRUSTED_CONFIDENCE = 0.8;

/** The brain's pointers for a prompt. It counts no access: that is for whoever hands them over. */
export async function gatherFromBrain(
  services: BrainServices,
  view: BrainView,
  { prompt, sessionId, agentId, isPreview, waitMs }: ContextQuestion,
): Promise<BrainContext> {
  const { path, reason, queries } = services.prompts.read(prompt, sessionId, { isPreview });
  const superseded = view.superseded();
  const accepts = (document: Document): boolean => !superseded.has(document);
  const terms = new Set<string>();
  const chosen = new Map<string, Scored & Corrected>();
  for (const query of queries) {
    const asked = termsOf(query);
    if (asked.length === 0) continue;
    const found = await findMatches(view, { terms: asked, meaning: query, waitMs, accepts });
    if (!isPreview) logExpansions(view, found, agentId);
    for (const { text } of keyTermsOf(found.terms)) terms.add(text);
    for (const each of choose(view, found, path, services.clock.now(), accepts)) {
      const { textHash } = each.document;
      if (!chosen.has(textHash)) chosen.set(textHash, each);
    }
  }

  await services.anchoring.caughtUp(view);
  const results = [...chosen.values()].slice(0, MAX_RESULTS).map((each) => {
    const { document, outdatedBy, score, parts, matched } = each;
    return { ...pointerTo(services, view, document, outdatedBy), score, parts, matched };
  });
  return { path, reason, terms: [...terms], results };
}

function choose(
  view: BrainView,
  found: Matches,
  path: Reading['path'],
  now: number,
  accepts: (document: Document) => boolean,
): (Scored & Corrected)[] {
  const relevant = withCorrections(view, found, relevantAmong(found));
  const scored = byScore(relevant, now);
  // These only fill the places that are left, so that none displaces a surer match.
  const room = path === 'fast' ? MAX_RESULTS - relevant.length : 0;
  const fill = room > 0 ? byScore(alsoOnSubject(found, relevant), now).slice(0, room) : [];
  const ordered = path === 'hot' ? inHotOrder(scored, now) : [...scored, ...fill].sort(bestFirst);
  const best = withReplacements(view, withoutRepeats(ordered), accepts, (document, older) => {
    const parts = partsOf(document, older.relevance, now);
    return { ...older, document, parts, score: scoreOf(parts), matched: [] };
  });
  // A passing discovery does not displace a decision, unless it says that things have changed.
  const mayMove = (newer: Document, older: Document): boolean => {
    if (newer.type === older.type || contradicts(view, newer, older)) return true;
    const [says, said] = [subjectOf(view, newer), subjectOf(view, older)];
    return says.announcesChange || retires(says, said) || givesOtherValue(says, said);
  };
  return newerFirst(view, best, found.terms, mayMove);
}

/** A correction that has too few of the prompt's words is relevant in the right of what it corrects. */
function withCorrections(view: BrainView, found: Matches, relevant: Relevant[]): Relevant[] {
  if (relevant.length === 0 || relevant.length >= MAX_RESULTS) return relevant;
  const taken = new Set(relevant.map(({ document }) => document));
  const corrections = found.matches
    .filter(({ terms, document }) => terms !== 0 && !taken.has(document))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_RESULTS)
    .flatMap((newer) => {
      const older = relevant.find((each) => corrects(view, newer, each, found.terms));
      return older ? { ...older, ...newer, matched: [] } : [];
    });
  return [...relevant, ...corrections];
}

function byScore(matches: Relevant[], now: number): Scored[] {
  const scored = matches.map((match) => {
    const parts = partsOf(match.document, match.relevance, now);
    return Object.assign(match, { parts, score: scoreOf(parts) });
  });
  return scored.sort(bestFirst);
}

function bestFirst(a: Scored, b: Scored): number {
  return b.score - a.score || b.document.indexedAt - a.document.indexedAt;
}

function inHotOrder(scored: Scored[], now: number): Scored[] {
  const groupOf = ({ document, isStrong }: Scored): number | undefined => {
    if (document.kind === 'wiki') return document.confidence > TRUSTED_CONFIDENCE ? 1 : undefined;
    if (document.kind === 'memory' && now - document.indexedAt <= RECENT_MS) return 0;
    return isStrong ? 2 : undefined;
  };
  return [0, 1, 2].flatMap((group) =>
    scored.filter((each) => groupOf(each) === group).sort((a, b) => b.relevance - a.relevance),
  );
}

function withoutRepeats(ordered: Scored[]): Scored[] {
  const byText = new Map<string, Scored>();
  for (const each of ordered) {
    if (!byText.has(each.document.textHash)) byText.set(each.document.textHash, each);
    if (byText.size === CANDIDATES) break;
  }
  return [...byText.values()];
}
