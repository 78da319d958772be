import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { moreLines, pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { readTime, timeInput } from '../../platform/times';
import { clipped } from '../../platform/wording';
import { NOTE_SOURCES, NOTE_TYPES, problemLines, TIERS, type Note, type Problem } from '../note';
import { pointerLine, pointerTo, type Pointer } from '../pointer';
import { logExpansions } from '../ranking/matches';
import { newestFirst, rank, withPartialWords, type Hit } from '../ranking/rank';
import { defineBrainOperation } from '../services';
import { GLOBAL } from '../sources/brain/brain';
import { depthInput, namesInput } from '../sources/brain/memories/inputs';
import type { NoteView } from '../view';
import { ANSWER_CHARACTERS, contentLines, contentOf, type Content } from './content';

export interface Recalled extends Page<Pointer & Content & { score: number }> {
  /** Whose notes were searched beside the global ones, or else `global`. */
  repo_id: string;
  mode: 'hybrid' | 'lexical';
  problems: Problem[];
}

/** Unless they are asked for, there are few turns, and each has much of the query. */
const MOST_TURNS = 3;
const LEAST_SHARE_IN_TURN = 0.5;
const WELL = { words: 0.3, meaning: 0.35 };

const filterInput = {
  source: z.enum(NOTE_SOURCES).optional(),
  type: z.enum(NOTE_TYPES).optional(),
  tier: z.enum(TIERS).optional(),
  tags: namesInput.optional(),
  since: timeInput.optional(),
  until: timeInput.optional(),
};

type Filters = z.output<z.ZodObject<typeof filterInput>>;

export const recall = defineBrainOperation({
  name: 'recall',
  description:
    'Use to search what was decided, learned or tried. With since and no query, the newest.',
  audience: 'core',
  effect: 'reads',
  input: {
    query: z.string().trim().optional(),
    depth: depthInput.default(0).describe('2 gives whole texts.'),
    ...filterInput,
    include_superseded: z.boolean().optional(),
    ...pageInput(10),
  },
  async run(input, { notes, sessionNotes, sessionRecorder, clock }, caller): Promise<Recalled> {
    const [query, depth] = [input.query || undefined, input.depth];
    if (
      query === undefined &&
      !Object.keys(filterInput).some((name) => input[name as keyof Filters])
    ) {
      const fix = 'Give "query", or "since" to list the newest notes.';
      throw new CairnError('invalid_params', 'The argument "query" is missing.', fix, {
        field: 'query',
      });
    }
    await sessionRecorder.caughtUp();
    const ofNotes = await notes.view(input, caller);
    const accepts = await filterOf(input, ofNotes, clock.now());
    const options = { accepts, includeSuperseded: input.include_superseded };
    const found = query === undefined ? undefined : await rank(ofNotes, query, options);
    const wantsTurns = input.source === 'session' || input.type === 'turn';
    const share = wantsTurns ? 0 : LEAST_SHARE_IN_TURN;
    // The newest notes are what was learned, and not all that was said.
    const searchesTurns = wantsTurns || query !== undefined;
    const view = ofNotes.with(
      searchesTurns ? sessionNotes.matching(ofNotes.repoId, query, share) : undefined,
    );
    const turns = await turnsIn(view, query, accepts);
    const isTyped = caller.transport === 'window' && found && query;
    const hits = isTyped
      ? withPartialWords(ofNotes, query, found)
      : (found?.hits ?? newestFirst(ofNotes, options));
    const all = wantsTurns ? turns : withTurns(hits, turns.slice(0, MOST_TURNS));
    const { results, total } = pageOf(all, input);
    if (caller.transport !== 'window') {
      view.countUse(
        results.map(({ note }) => note),
        input.session_id,
      );
      if (found) logExpansions(view, found, input.agent_id ?? caller.agentId);
    }
    return {
      repo_id: view.brains.brainFor().id,
      results: results.map(({ note, outdatedBy, score }) => ({
        ...pointerTo(view, note, outdatedBy),
        score: Number(score.toFixed(4)),
        ...contentOf(view, note, depth),
      })),
      total,
      mode: found?.usedModel ? 'hybrid' : 'lexical',
      problems: view.problems(),
    };
  },
  toText(page, { offset }) {
    const room = Math.floor(ANSWER_CHARACTERS / Math.max(1, page.results.length));
    const entries = page.results.map((result) => {
      const content = contentLines(result).join('\n');
      if (content === '' || content === result.summary) return pointerLine(result);
      return `${pointerLine({ ...result, summary: '', fact: '' })}\n${clipped(content, room)}\n`;
    });
    return [
      ...(page.total === 0 ? ['Nothing is remembered about that.'] : entries),
      ...moreLines(page, offset),
      ...problemLines(page.problems),
      `Searched: ${page.repo_id === GLOBAL ? '' : `${page.repo_id} and `}the global notes.`,
    ].join('\n');
  },
});

/** By their words alone, so that no turn is ever embedded. */
async function turnsIn(view: NoteView, query: string | undefined, fits: (note: Note) => boolean) {
  if (view.ofSource('session').length === 0) return [];
  const options = { accepts: (note: Note) => note.source === 'session' && fits(note), waitMs: 0 };
  return query === undefined ? newestFirst(view, options) : (await rank(view, query, options)).hits;
}

/** Turns come after every note that matches well, and score no higher. */
function withTurns(hits: Hit[], turns: Hit[]): Hit[] {
  const place =
    hits.findLastIndex(
      ({ weight, similarity = 0 }) => weight >= WELL.words || similarity >= WELL.meaning,
    ) + 1;
  const [before, after] = [hits.slice(0, place), hits.slice(place)];
  const [most, least] = [before.at(-1)?.score ?? 1, after[0]?.score ?? 0];
  const bounded = turns.map((turn) => ({
    ...turn,
    score: Math.max(least, Math.min(turn.score, most)),
  }));
  return [...before, ...bounded, ...after];
}

async function filterOf(
  { source, type, tier, tags = [], since, until }: Filters,
  { brains: { root } }: NoteView,
  now: number,
): Promise<(note: Note) => boolean> {
  const checkout = root ? { root, isGit: gitLocationAt(root) !== undefined } : undefined;
  const from = since && (await readTime(since, { now, field: 'since', checkout }));
  const to = until && (await readTime(until, { now, field: 'until', edge: 'end', checkout }));
  const [start, end] = [from ? from.at : -Infinity, to ? to.at : Infinity];
  if (start > end) {
    throw new CairnError('invalid_params', '"since" is later than "until".', 'Swap them.', {
      field: 'until',
    });
  }
  return (note) =>
    (!source || note.source === source) &&
    (!type || note.type === type) &&
    (!tier || note.tier === tier) &&
    tags.every((tag) => note.tags.includes(tag.toLowerCase())) &&
    note.indexedAt >= start &&
    note.indexedAt <= end;
}
