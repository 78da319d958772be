import { within } from '../../platform/clock';
import { describeModel } from '../../search/embedding/status';
import type { SearchQuery } from '../../search/query';
import type { Vector } from '../../search/vectors/vector';
import type { Filters } from '../graph/find-symbol';
import { filesWithin } from '../graph/naming/file-names';
import type { Graph } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { SearchMode } from '../graph/results';
import type { CodeVectors } from './vectors/code-vectors';
import { asProse } from './vectors/passages';
import type { Neighbour, VectorTable } from './vectors/vector-table';

/** What a query means to the model, if it could be asked. */
export interface Meaning {
  mode: SearchMode;
  probe?: { vector: Vector; table: VectorTable };
}

/** How long a query waits for a model that is on the disk: to be checked, then to answer. */
const CHECK_WAIT_MS = 2000;
const ANSWER_WAIT_MS = 8000;

const POOL = 60;
/** Something is always nearest. Below these it is no match unless its words match too. */
const LEAST_SIMILARITY = { prose: 0.25, identifier: 0.5 };

export async function meaningOf(
  { checkout, services: { clock } }: Query,
  vectors: CodeVectors,
  text: SearchQuery,
): Promise<Meaning> {
  const { embedder } = vectors;
  if (!vectors.isWanted(checkout)) return lexical('The repository is indexed with embed: false.');
  if (!embedder.model) {
    const { state } = embedder.status;
    const prepared = embedder.prepare();
    if (state === 'checking') await within(clock, CHECK_WAIT_MS, prepared);
  }
  const filler = vectors.fillerOf(checkout);
  if (!filler) return lexical(describeModel(embedder.status));

  const { table } = filler;
  if (!filler.isLoaded) await within(clock, CHECK_WAIT_MS, filler.loaded);
  if (table.embedded === 0) return lexical('No symbol has been embedded yet.');

  let vector: Vector | undefined;
  const answered = table.model.embedQuery(asProse(text.literal)).then((made) => (vector = made));
  await within(clock, ANSWER_WAIT_MS, answered);
  if (vector) {
    return {
      mode: { mode: 'hybrid', embedding_coverage: table.coverage },
      probe: { vector, table },
    };
  }
  const isReplaced = embedder.model !== table.model;
  const reason = isReplaced ? describeModel(embedder.status) : 'The model did not answer in time.';
  return lexical(reason, table.coverage);
}

/** The symbols that are near the query, and those of `byWords` that have a vector, nearest first. */
export function vectorHits(
  graph: Graph,
  { probe }: Meaning,
  text: SearchQuery,
  filters: Filters,
  byWords: readonly number[],
): Neighbour[] {
  if (!probe) return [];
  const { vector, table } = probe;
  const least =
    LEAST_SIMILARITY[
      text.needsAll && !/^\p{L}\p{Ll}+$/u.test(text.literal) ? 'identifier' : 'prose'
    ];
  const scope = { kind: filters.kind, includes: pathFilterOf(graph, filters) };
  const nearest = text.isQuoted ? [] : table.nearest(vector, POOL, scope);
  const near = nearest.filter(({ similarity }) => similarity >= least);
  const known = new Set(near.map(({ row }) => row));
  const others = byWords.filter((row) => !known.has(row));
  return [...near, ...table.compare(vector, others)].sort((a, b) => b.similarity - a.similarity);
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
