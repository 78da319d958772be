import { z } from 'zod';
import { headingsOf } from '../../platform/markdown';
import { readTime, timeInput } from '../../platform/times';
import type { Fields } from '../../platform/front-matter';
import { gitLocationAt } from '../../platform/git/location';
import { moreLines, pageInput, pageOf, type Page } from '../../platform/registry/paging';
import { clipped, withMore } from '../../platform/wording';
import { logExpansions } from '../sources/brain/search/matches';
import { rank } from '../sources/brain/search/rank';
import { defineBrainOperation } from '../sources/brain/services';
import { MEMORY_TYPES, TIERS, type Document } from '../sources/brain/store/document';
import type { LinkType } from '../sources/brain/store/links';
import { firstParagraphOf } from '../sources/brain/store/outline';
import type { BrainView } from '../sources/brain/view';
import { depthInput, idInput, textInput } from '../sources/brain/memories/inputs';
import { marksOf, pointerLine, pointerTo, type Pointer } from '../sources/brain/memories/pointer';

/** What a depth adds to a pointer. */
export interface Content {
  first_paragraph?: string;
  headings?: string[];
  text?: string;
}

export interface Recalled extends Page<Pointer & Content & { score: number }> {
  mode: 'hybrid' | 'lexical';
}

export interface Memory extends Pointer, Content {
  frontmatter: Fields;
  /** For update_memory. */
  version: string;
  access_count: number;
  session_diversity: number;
  links: { id: string; type?: LinkType; broken?: true }[];
  backlinks: { id: string; type?: LinkType }[];
}

/** About 3,500 tokens. */
const ANSWER_CHARACTERS = 14_000;
const LINKS_NAMED = 20;

export const recall = defineBrainOperation({
  name: 'recall',
  description: 'Use to search what earlier sessions decided or learned, and ingested documents.',
  audience: 'core',
  effect: 'reads',
  input: {
    query: textInput,
    depth: depthInput.default(0).describe('2 gives whole texts.'),
    type: z.enum([...MEMORY_TYPES, 'wiki', 'chunk']).optional(),
    tier: z.enum(TIERS).optional(),
    since: timeInput.optional(),
    include_superseded: z.boolean().optional(),
    ...pageInput(10),
  },
  async run(input, services, caller): Promise<Recalled> {
    const { type, tier, depth } = input;
    const view = await services.brains.view(input, caller);
    const since = await sinceOf(input.since, view, services.clock.now());
    const found = await rank(view, input.query, {
      includeSuperseded: input.include_superseded,
      accepts: (document) =>
        (!type || document.type === type) &&
        (!tier || document.tier === tier) &&
        document.indexedAt >= since,
    });
    const { results, total } = pageOf(found.hits, input);
    if (caller.transport !== 'window') {
      const documents = results.map(({ document }) => document);
      view.countAccess(documents, input.session_id);
      logExpansions(view, found, input.agent_id ?? caller.agentId);
    }
    await services.anchoring.caughtUp(view);
    return {
      results: results.map(({ document, outdatedBy, score }) => ({
        ...pointerTo(services, view, document, outdatedBy),
        score: Number(score.toFixed(4)),
        ...contentOf(view, document, depth),
      })),
      total,
      mode: found.usedModel ? 'hybrid' : 'lexical',
    };
  },
  toText(page, { offset }) {
    if (page.total === 0) return 'Nothing is remembered about that.';
    const room = Math.floor(ANSWER_CHARACTERS / Math.max(1, page.results.length));
    const entries = page.results.map((result) => {
      const content = contentLines(result).join('\n');
      if (content === '' || content === result.summary) return pointerLine(result);
      return `${pointerLine({ ...result, summary: '' })}\n${clipped(content, room)}\n`;
    });
    return [...entries, ...moreLines(page, offset)].join('\n');
  },
});

export const readMemory = defineBrainOperation({
  name: 'read_memory',
  description: 'Use to open a memory, chunk or article that recall or get_context pointed to.',
  audience: 'core',
  effect: 'reads',
  input: {
    id: idInput,
    depth: depthInput
      .default(2)
      .describe('0: front matter and one line. 1: first paragraph and headings too. 2: all.'),
    offset: z.int().min(0).default(0).describe('Characters of a long text to skip.'),
  },
  async run(input, services, caller): Promise<Memory> {
    const view = await services.brains.view(input, caller);
    await services.anchoring.caughtUp(view);
    const document = view.require(input.id);
    if (caller.transport !== 'window') view.countAccess([document], input.session_id);
    const { count, sessions } = view.brainOf(document).usage.of(document.path);
    const content = contentOf(view, document, input.depth);
    return {
      ...pointerTo(services, view, document),
      frontmatter: document.fields,
      version: document.version,
      access_count: count,
      session_diversity: sessions,
      links: document.links.map(({ target, type }) => {
        const id = view.follow(document, target)?.id;
        return id ? { id, type } : { id: target, type, broken: true };
      }),
      backlinks: view.backlinksOf(document).map(({ source, type }) => ({ id: source.id, type })),
      ...content,
      text: content.text?.slice(input.offset),
    };
  },
  toText(memory, { offset }) {
    const fields = Object.entries(memory.frontmatter)
      .filter(([, value]) => value !== null)
      .map(
        ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
      );
    const anchors = memory.anchors.map(({ symbol, state }) => `${symbol} (${state})`);
    const backlinks = memory.backlinks.map(({ id, type }) => (type ? `${id} (${type})` : id));
    const content = contentLines(memory).join('\n') || memory.summary;
    const next = offset + ANSWER_CHARACTERS - 1;
    return [
      `${memory.id}, version ${memory.version}${marksOf(memory)}`,
      clipped(fields.join('; '), ANSWER_CHARACTERS / 14),
      ...labelledLine('Anchors', anchors),
      ...labelledLine('Linked from', backlinks),
      '',
      clipped(content, ANSWER_CHARACTERS),
      ...(content.length > ANSWER_CHARACTERS ? [`For more, pass depth 2 and offset ${next}.`] : []),
    ].join('\n');
  },
});

function contentOf(view: BrainView, document: Document, depth: number): Content {
  if (depth === 0) return {};
  const body = view.brainOf(document).bodyOf(document);
  const outline = { first_paragraph: firstParagraphOf(body), headings: headingsOf(body) };
  return depth === 1 ? outline : { ...outline, text: body.trimEnd() };
}

function contentLines({ first_paragraph, headings = [], text }: Content): string[] {
  if (text !== undefined) return [text];
  return [...(first_paragraph ? [first_paragraph] : []), ...labelledLine('Headings', headings)];
}

function labelledLine(label: string, items: string[]): string[] {
  const named = withMore(items.slice(0, LINKS_NAMED), items.length);
  return named.length > 0 ? [`${label}: ${named.join(', ')}`] : [];
}

async function sinceOf(
  given: string | undefined,
  { root }: BrainView,
  now: number,
): Promise<number> {
  if (given === undefined) return -Infinity;
  const checkout = root ? { root, isGit: gitLocationAt(root) !== undefined } : undefined;
  return (await readTime(given, { now, field: 'since', checkout })).at;
}
