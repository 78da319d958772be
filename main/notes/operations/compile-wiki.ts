import { z } from 'zod';
import { isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { readFrontMatter } from '../../platform/front-matter';
import { headingsOf } from '../../platform/markdown';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { inSlices } from '../../platform/slices';
import { clipped, counted } from '../../platform/wording';
import { replaceFiles } from '../authoring/ingest/store-chunks';
import { tagsOf } from '../authoring/ingest/tags';
import { staleSourcesOf } from '../authoring/wiki/citations';
import { groupsToWrite, type ChunkGroup } from '../authoring/wiki/groups';
import { listed } from '../listed';
import { defineBrainOperation, type BrainServices } from '../services';
import type { Brain } from '../sources/brain/brain';
import { checkText } from '../sources/brain/memories/checks';
import { slugOf } from '../sources/brain/memories/inference';
import { namesInput, scopeInput, textInput } from '../sources/brain/memories/inputs';
import type { Document } from '../sources/brain/store/document';
import { linksIn } from '../sources/brain/store/links';
import type { BrainView } from '../sources/brain/view';

export interface WikiWork {
  groups: ChunkGroup[];
  total: number;
  /** Articles whose sources have changed or gone. */
  stale: string[];
}

export interface Article {
  id: string;
  source_chunks: string[];
  source_hashes: Record<string, string>;
  /** An article of that title was there, and is in the archive now. */
  replaced: boolean;
}

const articleInput = {
  body: textInput.optional().describe('The article, in Markdown. [[id]] links to a document.'),
  title: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("By default the body's first heading."),
  source_chunks: namesInput.optional().describe('Ids. By default the chunks that it links to.'),
  kind: z.enum(['concept', 'topic', 'project']).default('concept'),
  tags: namesInput.optional(),
  confidence: z.number().min(0).max(1).default(0.85),
  scope: scopeInput.default('repo'),
};

type Draft = z.output<z.ZodObject<typeof articleInput>> & { body: string; agent_id?: string };

export const compileWiki = defineBrainOperation({
  name: 'compile_wiki',
  description:
    'Use to turn chunks into wiki articles. Without body it lists groups of chunks that no ' +
    'article cites: read one group, then call again with your article and its source_chunks.',
  effect: 'writes',
  quotes: ['brain'],
  prose: ['title', 'body', 'tags'],
  idempotent: false,
  input: { ...articleInput, ...pageInput(8) },
  async run(input, services, caller): Promise<WikiWork | Article> {
    const view = await services.brains.view(input, caller);
    const { body, agent_id = caller.agentId } = input;
    if (body !== undefined) return storeArticle(services, view, { ...input, body, agent_id });
    const { results, total } = pageOf(groupsToWrite(view), input);
    const articles = view.brains.flatMap((brain) => brain.documents('wiki'));
    const stale = articles.filter((article) => staleSourcesOf(view, article).length > 0);
    return { groups: results, total, stale: stale.map(({ id }) => id) };
  },
  toText(result, { offset }) {
    if ('id' in result) {
      const note = result.replaced ? ' The earlier one is archived.' : '';
      return `Stored ${result.id}, with ${counted(result.source_chunks.length, 'source')}.${note}`;
    }
    const { groups, total, stale } = result;
    return [
      total === 0 ? 'No chunk is uncited.' : `${counted(total, 'group')} of chunks to write about:`,
      ...groups.flatMap(({ topic, source_chunks, summaries }) => [
        `${topic}:`,
        ...source_chunks.map((id, index) => `  ${id}: ${clipped(summaries[index]!, 90)}`),
      ]),
      ...moreLines({ results: groups, total }, offset),
      ...listed('Stale articles, to write again', stale),
    ].join('\n');
  },
});

async function storeArticle(
  services: BrainServices,
  view: BrainView,
  draft: Draft,
): Promise<Article> {
  const { kind, confidence, tags = [] } = draft;
  const read = readFrontMatter(draft.body);
  const body = read.warning ? draft.body : read.body;
  const title = draft.title ?? headingsOf(body)[0];
  if (!title) {
    throw new CairnError('invalid_params', 'The article has no title.', 'Give "title".', {
      field: 'title',
    });
  }
  checkText(services, draft.body, [title, ...tags]);

  const brain = view.brainFor(draft.scope);
  const path = `wiki/${kind}s/${slugOf(title)}.md`;
  const id = brain.idOf(path);
  const linked = linksIn(body, []).flatMap(({ target }) => view.follow({ id }, target) ?? []);
  const given = draft.source_chunks?.map((each) => view.require(each));
  const sources = [...new Set(given ?? linked.filter((each) => each.kind === 'chunk'))];
  const source_hashes = Object.fromEntries(
    sources.map((source) => [targetOf(view, brain, source), source.textHash]),
  );
  const unlinked = sources.filter((source) => !linked.includes(source));
  const credits = unlinked.map((source) => `- [[${targetOf(view, brain, source)}]]`);

  const source_chunks = Object.keys(source_hashes);
  const fields = {
    title,
    contains: tags.length > 0 ? tags : tagsOf({ headings: [title], text: body }),
    confidence,
    source_chunks,
    source_hashes,
    indexed_at: isoNow(services.clock),
  };
  const whole =
    credits.length > 0 ? `${body.trimEnd()}\n\n## Sources\n\n${credits.join('\n')}` : body;
  const replaced = brain.get(path) !== undefined;
  await inSlices(replaceFiles(brain, [], [{ path, fields, body: whole }]));
  brain.meta.log([{ op: 'wiki_compile', path, source_chunks }], draft.agent_id);
  return { id, source_chunks, source_hashes, replaced };
}

/** A source as an article in `brain` must write it. */
function targetOf(view: BrainView, brain: Brain, source: Document): string {
  if (view.brainOf(source) === brain) return source.path;
  if (brain.repoId) return source.id;
  const message = `A global article cannot cite ${source.id}, which is a repository's.`;
  throw new CairnError('invalid_params', message, 'Use scope "repo".');
}
