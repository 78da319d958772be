import { z } from 'zod';
import { DAY_MS } from '../../platform/clock';
import { readInput } from '../../platform/registry/input';
import { operationsUsing } from '../../platform/registry/operation';
import { pageOf } from '../../platform/registry/paging';
import { decodeText } from '../../platform/text';
import { readTime } from '../../platform/times';
import { excerptOf, lineWithMostTerms, readQuery, stemOf } from '../../search';
import type { Consolidator } from '../authoring/consolidation/consolidator';
import type { Note } from '../note';
import { rank, type Hit } from '../ranking/rank';
import { hasEnded } from '../retention';
import type { BrainServices } from '../services';
import { GLOBAL, type Brain } from '../sources/brain/brain';
import { isDocument, type Document } from '../sources/brain/store/document';
import type { Link } from '../sources/brain/store/links';
import { documentPath } from '../sources/brain/store/paths';
import type { BrainView } from '../sources/brain/view';
import { NoteView } from '../view';

/** An action sees one brain, and names its documents by their paths. */
interface ActionContext {
  brain: Brain;
  view: BrainView;
  services: BrainServices & { consolidator: Consolidator };
}

type Action = (params: Record<string, unknown>, context: ActionContext) => object | Promise<object>;

const id = z.string().min(1);
const limit = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(0).default(usual);

const ACTIONS = {
  health: action({}, (_, { brain }) => {
    return { status: 'ok', uptime: Math.round(process.uptime() * 1000), brain_id: brain.id };
  }),

  stats: action({}, (_, { brain }) => ({
    total: brain.documents().length,
    chunks: brain.documents('chunk').length,
    wiki: brain.documents('wiki').length,
    memory: brain.documents('memory').length,
  })),

  search: action(
    {
      query: z.string(),
      limit: limit(10),
      offset: limit(0),
      since: z.union([z.string(), z.number()]).optional(),
      session_id: z.string().optional(),
    },
    async ({ query, since, session_id, ...page }, context) => {
      const { brain, view } = context;
      const { results, total } = pageOf(await search(query, since, context), page);
      if (session_id) view.countAccess(results, session_id);
      const read = readQuery(query);
      const hits = results.map((document) => {
        const lines = brain.bodyOf(document).split('\n');
        return {
          id: document.path,
          path: document.path,
          snippet: excerptOf(lines[lineWithMostTerms(lines, read)] ?? document.summary, read),
          backlink_count: view.backlinkCount(document),
          access_count: brain.usage.of(document.path).count,
        };
      });
      return { results: hits, total_matches: total, showing: hits.length };
    },
  ),

  recent_memories: action(
    { days: z.number().min(0).default(7), limit: limit(10) },
    (params, { brain, view, services }) => {
      const since = services.clock.now() - params.days * DAY_MS;
      const superseded = view.superseded();
      const recent = brain
        .documents('memory')
        .filter((memory) => memory.indexedAt >= since && !superseded.has(memory))
        .sort((a, b) => b.indexedAt - a.indexedAt);
      return { memories: recent.slice(0, params.limit).map(recordOf) };
    },
  ),

  candidates: action(
    { mode: z.enum(['archive', 'promote']), limit: limit(20) },
    async (params, { brain, services }) => {
      const judged = await services.consolidator.contextOf(brain);
      const { stats, now } = judged;
      const unused = new Set(services.consolidator.unused.find(judged));
      const isCandidate = (document: Document): boolean =>
        params.mode === 'archive'
          ? unused.has(document) || hasEnded(document, now)
          : document.kind !== 'wiki' && document.tier !== 'semantic' && stats.useOf(document) > 0;
      const useOf = (document: Document): number =>
        params.mode === 'promote' ? stats.useOf(document) : 0;
      const found = brain.documents().filter(isCandidate);
      found.sort((a, b) => useOf(b) - useOf(a) || a.indexedAt - b.indexedAt);
      const candidates = found.slice(0, params.limit).map((document) => ({
        ...recordOf(document),
        access_count: stats.accessesOf(document).count,
        backlink_count: stats.backlinksOf(document),
        session_diversity: stats.accessesOf(document).sessions,
      }));
      return { candidates };
    },
  ),

  access_log: action({ id }, (params, { brain }) => {
    const { count, sessions } = brain.usage.of(pathIn(brain, params.id));
    return { access_count: count, session_diversity: sessions };
  }),

  index: action(
    { id: id.optional(), path: id.optional(), content: z.string() },
    (params, { brain }) => {
      indexFile(brain, documentPath(params.path ?? params.id ?? ''), params.content);
      return { ok: true };
    },
  ),

  remove: action({ id }, (params, { brain }) => {
    brain.unindex(params.id);
    return { ok: true };
  }),

  backlinks: action({ id }, (params, { brain, view }) => {
    const target = brain.get(params.id);
    const links = (target ? view.backlinksOf(target) : []).map(({ source, type }) => {
      return linkOf(brain, source, { target: target!.path, type });
    });
    return { links };
  }),

  forward_links: action({ id }, (params, { brain }) => {
    const links = brain.get(params.id)?.links ?? [];
    return { links: [...new Set(links.map(({ target }) => pathOf(brain, target)))] };
  }),

  contradictions: action({ id: id.optional() }, (params, { brain }) => {
    const links = brain.documents().flatMap((source) => {
      const own = source.links.filter(({ type }) => type === 'contradicts');
      return own.map((link) => linkOf(brain, source, link));
    });
    const path = params.id && pathIn(brain, params.id);
    return {
      links: links.filter((link) => !path || [link.source_id, link.target_path].includes(path)),
    };
  }),
} satisfies Record<string, Action>;

export const brainAction = operationsUsing<ActionContext['services']>()({
  name: 'brain_action',
  description: 'Runs one action of POST /api on the brain of repo_id, or else the global one.',
  audience: 'window',
  effect: 'writes',
  prose: ['params.content'],
  idempotent: false,
  input: {
    action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
    params: z.record(z.string(), z.unknown()).default({}),
  },
  async run({ action, params, repo_id = GLOBAL }, services, caller) {
    const view = await services.brains.view({ repo_id }, caller);
    return ACTIONS[action](params, { brain: view.brainFor(), view, services });
  },
  toText: (result) => JSON.stringify(result, null, 2),
});

/** Scripts send `null` for what they leave out, and parameters that only other servers know. */
function action<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (params: z.output<z.ZodObject<Shape>>, context: ActionContext) => object | Promise<object>,
): Action {
  const schema = z.object(shape);
  return (params, context) => {
    const known = Object.entries(params).filter(
      ([key, value]) => Object.hasOwn(shape, key) && value !== null,
    );
    return run(readInput(schema, Object.fromEntries(known), 'parameter'), context);
  };
}

/** The documents that have every word, best first. */
async function search(
  query: string,
  since: string | number | undefined,
  { brain, view, services }: ActionContext,
): Promise<Document[]> {
  const { terms } = readQuery(query);
  if (terms.length === 0) return [];
  const now = services.clock.now();
  const from =
    typeof since === 'string' ? (await readTime(since, { now, field: 'since' })).at : since;
  const accepts = (note: Note): boolean =>
    view.brainOf(note) === brain && note.indexedAt >= (from ?? -Infinity);
  const found = await rank(new NoteView(view, services.anchors), query, { accepts });
  const hasAll = ({ note }: Hit): boolean =>
    terms.every((term) => note.stems.includes(` ${term.split(' ').map(stemOf).join(' ')} `));
  const ordered = [...found.hits, ...found.matches].filter(hasAll);
  return [...new Set(ordered.map(({ note }) => note))].filter(isDocument);
}

/** The files are the brain, so content that no file has is written. What it replaces is archived. */
function indexFile(brain: Brain, path: string, content: string): void {
  brain.reindex(path);
  if (brain.index.byPath.has(path)) {
    const held = [decodeText(brain.bytesOf(path)), brain.index.bodyOf(path)];
    if (held.some((text) => text.trim() === decodeText(Buffer.from(content)).trim())) return;
    brain.archive(path);
  }
  brain.write(path, content);
}

function recordOf({ path, indexedAt, frontMatter }: Document): object {
  return { id: path, path, indexed_at: indexedAt, frontmatter: frontMatter };
}

function linkOf(
  brain: Brain,
  source: Document,
  { target, type }: Link,
): Record<string, string | null> {
  return {
    source_id: source.path,
    source_brain: brain.id,
    target_path: pathOf(brain, target),
    rel: type ?? null,
    link_text: `[[${type ? `${type}::` : ''}${target}]]`,
  };
}

function pathIn(brain: Brain, id: string): string {
  return brain.get(id)?.path ?? documentPath(id);
}

function pathOf(brain: Brain, target: string): string {
  return brain.index.named(target)?.path ?? target;
}
