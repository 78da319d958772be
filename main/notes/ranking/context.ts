import { DAY_MS } from '../../platform/clock';
import { termsOf } from '../../search';
import { textHashOf, type Note } from '../note';
import { pointerTo, type Pointer } from '../pointer';
import { hasEnded } from '../retention';
import type { NoteView } from '../view';
import { correctionsFirst, type Corrected } from './corrections';
import { logExpansions } from './matches';
import type { Prompts, Reading } from './prompts';
import { score, type Scored } from './rank';
import { alsoOnSubject, keyTermsOf, relevantAmong, type Relevant } from './relevance';
import { partsOf, scoreOf, type ScoreParts } from './score';

export interface ContextPointer extends Pointer {
  score: number;
  parts: ScoreParts;
  /** The key terms that it has. */
  matched: string[];
}

export interface NoteContext extends Pick<Reading, 'path' | 'reason'> {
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
  now: number;
}

interface Weighed extends Relevant {
  score: number;
  parts: ScoreParts;
}

const MAX_RESULTS = 10;
const MAX_DOCUMENTS = 3;
/** A rule this long has one word of most prompts. */
const LONG_RULE_WORDS = 25;
const CLOSE_MEANING = 0.45;
const RECENT_MS = 7 * DAY_MS;
const TRUSTED_CONFIDENCE = 0.8;

/** The pointers for a prompt. It counts no use: that is for whoever hands them over. */
export async function notesForPrompt(
  view: NoteView,
  prompts: Prompts,
  { prompt, sessionId, agentId, isPreview, waitMs, now }: ContextQuestion,
): Promise<NoteContext> {
  const { path, reason, queries } = prompts.read(prompt, sessionId, { isPreview });
  const terms = new Set<string>();
  const chosen: (Weighed & Corrected)[] = [];
  for (const query of queries) {
    const asked = termsOf(query);
    if (asked.length === 0) continue;
    const accepts = (note: Note): boolean => !hasEnded(note, now);
    const found = await score(view, query, asked, { waitMs, accepts });
    if (!isPreview) logExpansions(view, found, agentId);
    for (const { text } of keyTermsOf(found.terms)) terms.add(text);
    chosen.push(...choose(view, found, query, path, now).slice(0, 3 * MAX_RESULTS));
  }
  const results = withoutRepeats(chosen).slice(0, MAX_RESULTS);
  return {
    path,
    reason,
    terms: [...terms],
    results: results.map(({ note, outdatedBy, score, parts, matched }) => {
      return { ...pointerTo(view, note, outdatedBy), score, parts, matched };
    }),
  };
}

/** Leaves out what says the same as a better one, and the lessons that a pattern stands for. */
export function withoutRepeats<Item extends { note: Note }>(ordered: readonly Item[]): Item[] {
  const covered = new Set(ordered.flatMap(({ note }) => note.covers ?? []));
  const said = new Set<string>();
  return ordered.filter(({ note }) => {
    const key = note.source === 'brain' ? note.textHash : textHashOf(note.summary);
    return !covered.has(note.id) && !said.has(key) && said.add(key);
  });
}

function choose(
  view: NoteView,
  found: Scored,
  query: string,
  path: Reading['path'],
  now: number,
): (Weighed & Corrected)[] {
  const weigh = (match: Relevant): Weighed => {
    const parts = partsOf(match.note, match.relevance, now);
    return Object.assign(match, { parts, score: scoreOf(parts) });
  };
  const relevant = withFewDocuments(relevantAmong(found, query));
  const weighed = relevant.map(weigh).sort(bestFirst);
  // These only fill the places that are left, so that none displaces a surer match.
  const room = path === 'fast' ? MAX_RESULTS - relevant.length : 0;
  const fill =
    room > 0
      ? alsoOnSubject(found, relevant)
          .filter(({ note }) => note.source !== 'document')
          .map(weigh)
          .sort(bestFirst)
      : [];
  const ordered =
    path === 'hot'
      ? inHotOrder(weighed, now)
      : [...weighed, ...fill.slice(0, room)].sort(bestFirst);
  return correctionsFirst(view, ordered, found, (note, older) =>
    weigh({ ...older, note, matched: [] }),
  );
}

/** One file of instructions is dozens of notes in one vocabulary, so only its surest few are told. */
function withFewDocuments(relevant: Relevant[]): Relevant[] {
  const isSure = ({ note, isStrong, matched, similarity = 0 }: Relevant): boolean =>
    note.details?.kind !== 'instructions' ||
    (isStrong &&
      (note.words <= LONG_RULE_WORDS || matched.length > 1 || similarity >= CLOSE_MEANING));
  const best = relevant
    .filter((match) => match.note.source === 'document' && isSure(match))
    .sort((a, b) => b.relevance - a.relevance || a.note.words - b.note.words)
    .slice(0, MAX_DOCUMENTS);
  return [...relevant.filter(({ note }) => note.source !== 'document'), ...best];
}

function bestFirst(a: Weighed, b: Weighed): number {
  return b.score - a.score || b.note.indexedAt - a.note.indexedAt;
}

function inHotOrder(weighed: Weighed[], now: number): Weighed[] {
  const groupOf = ({ note, isStrong }: Weighed): number | undefined => {
    if (note.type === 'wiki') return (note.confidence ?? 0) > TRUSTED_CONFIDENCE ? 1 : undefined;
    if (note.type === 'chunk') return isStrong ? 2 : undefined;
    if (now - note.indexedAt <= RECENT_MS) return 0;
    return isStrong ? 2 : 3;
  };
  return [0, 1, 2, 3].flatMap((group) =>
    weighed.filter((each) => groupOf(each) === group).sort((a, b) => b.relevance - a.relevance),
  );
}
