import { within } from '../../platform/clock';
import {
  describeModel,
  similarity,
  type Model,
  type QueryVector,
  type SearchQuery,
} from '../../search';
import type { Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import type { SearchMode } from '../graph/results';
import type { CodeVectors } from './vectors/code-vectors';
import { asProse, EMBEDDED_KINDS, vectorsOf } from './vectors/passages';
import type { Estimate } from './vectors/word-table';

/** What the texts of a query mean to the model, if it could be asked. */
export interface Meaning {
  mode: SearchMode;
  /** One for each text, or none. */
  probes: Probe[];
  model?: Model;
}

export type Probe = QueryVector & { estimate: Estimate };

/** For each probe, the similarity of the symbols that the model has read. The nearest comes first. */
export type Similarities = Map<Node, number>[];

/** A ranking by estimates, which the model's reading of its best symbols makes final. */
export interface Draft<Result> {
  /** The best first. */
  toRead: Node[];
  /** Given undefined, it goes by words alone. */
  finish(similarities: Similarities | undefined): Result;
}

/** Each symbol that is read for the first time adds a few milliseconds to a query. */
const MAX_READ = 24;
/** How long a query waits for a model that is on the disk to be checked, and for its words. */
const CHECK_WAIT_MS = 2000;
/** More than this would not be ready in time, so a query goes ahead with what there is. */
const MAX_AWAITED_WORDS = 500;
const SHARE_OF_TIMEOUT = 0.3;
const TOO_LATE = 'The model did not answer in time.';

export async function meaningOf(
  query: Query,
  vectors: CodeVectors,
  texts: readonly SearchQuery[],
): Promise<Meaning> {
  const { checkout, services } = query;
  const { embedder } = vectors;
  if (!vectors.isWanted(checkout))
    return lexical('The repository was indexed without embeddings (embed: false).');
  if (!embedder.model) {
    const { state } = embedder.status;
    const prepared = embedder.prepare();
    if (state === 'checking') await within(services.clock, CHECK_WAIT_MS, prepared);
  }
  const table = vectors.tableOf(checkout);
  if (!table) return lexical(describeModel(embedder.status));

  const { model } = table.vocabulary;
  const proses = texts.map(({ literal }) => asProse(literal));
  const distinct = [...new Set(proses)];
  const [answers] = await Promise.all([
    answerWithin(query, model, async () => {
      const made = await Promise.all(distinct.map((prose) => model.embedQuery(prose)));
      return made.every((each) => each !== undefined) ? made : undefined;
    }),
    within(services.clock, CHECK_WAIT_MS, table.update()),
  ]);
  if (!answers) {
    const reason = embedder.model === model ? TOO_LATE : describeModel(embedder.status);
    return lexical(reason, table.coverage);
  }
  const { length: lacking } = table.lacking();
  if (lacking > 0) {
    const filled = vectors.inBackground(table.fill());
    if (lacking <= MAX_AWAITED_WORDS) await within(services.clock, CHECK_WAIT_MS, filled);
  }
  const { coverage } = table;
  if (table.isEmpty || coverage === 0) return lexical('No symbol has been embedded yet.');

  const probes = answers.map((each) => ({ ...each, estimate: table.estimateFor(each.vector) }));
  return {
    mode: { mode: 'hybrid', embedding_coverage: coverage },
    probes: proses.map((prose) => probes[distinct.indexOf(prose)]!),
    model,
  };
}

/** Has the model read a draft's best symbols. The mode says whether it did. */
export async function finalOf<Result>(
  query: Query,
  { mode, probes, model }: Meaning,
  draft: Draft<Result>,
): Promise<{ result: Result; mode: SearchMode }> {
  if (!model) return { result: draft.finish(undefined), mode };
  const nodes = draft.toRead.filter(isEmbedded).slice(0, MAX_READ);
  const vectors = await answerWithin(query, model, () => vectorsOf(query, model, nodes));
  if (!vectors) {
    return {
      result: draft.finish(undefined),
      mode: lexical(TOO_LATE, mode.embedding_coverage).mode,
    };
  }
  const similarities = probes.map((probe) => {
    const each = Array.from(vectors, ([node, vector]): [Node, number] => [
      node,
      similarity(probe.vector, vector),
    ]);
    return new Map(each.sort(([, a], [, b]) => b - a));
  });
  return { result: draft.finish(similarities), mode };
}

export function mapDraft<From, To>(draft: Draft<From>, map: (result: From) => To): Draft<To> {
  return { toRead: draft.toRead, finish: (similarities) => map(draft.finish(similarities)) };
}

export function isEmbedded({ symbol, file }: Node): boolean {
  return !file.isText && EMBEDDED_KINDS.has(symbol.kind);
}

export function lexical(mode_reason: string, embedding_coverage = 0): Meaning {
  return { mode: { mode: 'lexical', mode_reason, embedding_coverage }, probes: [] };
}

/** Models that still owe an answer which came too late. Later queries do not wait for them. */
const overdue = new WeakSet<Model>();

async function answerWithin<Answer>(
  { services: { clock, settings } }: Query,
  model: Model,
  ask: () => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  if (overdue.has(model)) return undefined;
  let answer: Answer | undefined;
  const answered = ask().then((made) => (answer = made));
  await within(clock, settings.current.query_timeout_ms * SHARE_OF_TIMEOUT, answered);
  if (!answer) {
    overdue.add(model);
    void Promise.allSettled([answered]).then(() => overdue.delete(model));
  }
  return answer;
}
