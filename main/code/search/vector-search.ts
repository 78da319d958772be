import { within, type Clock } from '../../platform/clock';
import {
  describeModel,
  type Model,
  type QueryVector,
  type Ranking,
  type SearchQuery,
} from '../../search';
import type { Filters } from '../graph/naming/filters';
import { filesWithin } from '../graph/naming/file-names';
import type { Graph } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { SearchMode } from '../graph/results';
import type { KeywordHits } from './keyword-search';
import type { CodeVectors } from './vectors/code-vectors';
import { asProse } from './vectors/passages';
import type { VectorTable } from './vectors/vector-table';

/** What a query means to the model, if it could be asked. */
export interface Meaning {
  mode: SearchMode;
  probe?: QueryVector & { table: VectorTable };
}

/** How long a query waits for a model that is on the disk to be checked, and for its vectors. */
const CHECK_WAIT_MS = 2000;
const SHARE_OF_TIMEOUT = 0.4;

const POOL = 60;
/**
 * The weight stands beside 1 for BM25. Something is always nearest, so below the least similarity
 * a symbol matches only if its words do.
 */
const TRUST_IN_PROSE = { weight: 2, leastSimilarity: 0.2 };
const TRUST_OTHERWISE = { weight: 0.5, leastSimilarity: 0.5 };
const PLAIN_WORD = /^\p{L}\p{Ll}+$/u;

export async function meaningOf(
  { checkout, services: { clock, settings } }: Query,
  vectors: CodeVectors,
  text: SearchQuery,
): Promise<Meaning> {
  const { embedder } = vectors;
  if (!vectors.isWanted(checkout))
    return lexical('The repository was indexed without embeddings (embed: false).');
  if (!embedder.model) {
    const { state } = embedder.status;
    const prepared = embedder.prepare();
    if (state === 'checking') await within(clock, CHECK_WAIT_MS, prepared);
  }
  const backfill = vectors.backfillOf(checkout);
  if (!backfill) return lexical(describeModel(embedder.status));

  const { table } = backfill;
  if (!backfill.isLoaded) await within(clock, CHECK_WAIT_MS, backfill.loaded);
  if (table.embedded === 0) return lexical('No symbol has been embedded yet.');

  const waitMs = settings.current.query_timeout_ms * SHARE_OF_TIMEOUT;
  const answer = await answerWithin(clock, waitMs, table.model, asProse(text.literal));
  if (answer) {
    return {
      mode: { mode: 'hybrid', embedding_coverage: table.coverage },
      probe: { ...answer, table },
    };
  }
  const isReplaced = embedder.model !== table.model;
  const reason = isReplaced ? describeModel(embedder.status) : 'The model did not answer in time.';
  return lexical(reason, table.coverage);
}

/** Models that still owe an answer which came too late. Later queries do not wait for them. */
const overdue = new WeakSet<Model>();

async function answerWithin(
  clock: Clock,
  ms: number,
  model: Model,
  query: string,
): Promise<QueryVector | undefined> {
  if (overdue.has(model)) return undefined;
  let answer: QueryVector | undefined;
  const answered = model.embedQuery(query).then((made) => (answer = made));
  await within(clock, ms, answered);
  if (!answer) {
    overdue.add(model);
    void answered.then(() => overdue.delete(model));
  }
  return answer;
}

/** What the model adds to the rankings by words: its own order of those, and what they missed. */
export function rankingsByMeaning(
  graph: Graph,
  { probe }: Meaning,
  text: SearchQuery,
  filters: Filters,
  { pool, matching }: KeywordHits,
): Ranking<number>[] {
  if (!probe) return [];
  const { vector, table, isGibberish } = probe;
  const isProse = !isGibberish && (!text.needsAll || PLAIN_WORD.test(text.literal));
  const { weight, leastSimilarity } = isProse ? TRUST_IN_PROSE : TRUST_OTHERWISE;

  const scope = { kind: filters.kind, includes: pathFilterOf(graph, filters) };
  const nearest = text.isQuoted ? [] : table.nearest(vector, POOL, scope);
  const near = nearest.filter(
    ({ row, similarity }) =>
      similarity >= leastSimilarity && (filters.include_tests || !graph.node(row).isTest),
  );
  const nearRows = new Set(near.map(({ row }) => row));
  const others = table.compare(
    vector,
    pool.filter((row) => !nearRows.has(row)),
  );
  const keys = [...near, ...others]
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ row }) => row);

  // What has no vector, such as a constant, is not held to be far: its words speak for it again.
  const judged = new Set(keys);
  const unjudged = matching.slice(0, POOL).map((row) => (judged.has(row) ? undefined : row));
  return [
    { keys, weight },
    { keys: unjudged, weight: weight / 2 },
  ];
}

function pathFilterOf(
  graph: Graph,
  { file_path, include_tests }: Filters,
): (path: string) => boolean {
  if (file_path === undefined && include_tests) return () => true;
  const files = filesWithin(graph, file_path ?? '').filter((file) => include_tests || !file.isTest);
  const paths = new Set(files.map(({ path }) => path));
  return (path) => paths.has(path);
}

export function lexical(mode_reason: string, embedding_coverage = 0): Meaning {
  return { mode: { mode: 'lexical', mode_reason, embedding_coverage } };
}
