import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { moreLines, pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { readTime, timeInput } from '../../platform/times';
import { clipped } from '../../platform/wording';
import { NOTE_SOURCES, NOTE_TYPES, problemLines, TIERS, type Note, type Problem } from '../note';
import { pointerLine, pointerTo, type Pointer } from '../pointer';
import { logExpansions } from '../ranking/matches';
import { newestFirst, rank } from '../ranking/rank';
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
  async run(input, { notes, clock }, caller): Promise<Recalled> {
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
    const view = await notes.view(input, caller);
    const accepts = await filterOf(input, view, clock.now());
    const options = { accepts, includeSuperseded: input.include_superseded };
    const found = query === undefined ? undefined : await rank(view, query, options);
    const { results, total } = pageOf(found?.hits ?? newestFirst(view, options), input);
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
