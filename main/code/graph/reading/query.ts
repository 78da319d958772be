import { isAbsolute } from 'node:path';
import type { Clock } from '../../../platform/clock';
import { connect, prepared, type Database } from '../../../platform/database/connection';
import { CairnError } from '../../../platform/errors';
import { operationsUsing, type Caller } from '../../../platform/registry/operation';
import type { SettingsStore } from '../../../platform/settings/store';
import { inSlices, TimeSlicer, type Work } from '../../../platform/slices';
import type { Checkout, CheckoutChoice, Checkouts } from '../../checkout';
import { checkoutAt } from '../../store/checkout-rows';
import type { GraphAnswer } from '../results';
import { Graph } from './graph';

export interface QueryServices {
  indexDb: Database;
  settings: SettingsStore;
  clock: Clock;
  checkouts: Checkouts;
  /** From history: for each file, the share of these symbols' commits that changed it too. */
  filesChangedWith?(checkout: Checkout, symbolIds: readonly string[]): ReadonlyMap<string, number>;
}

export const defineQuery = operationsUsing<QueryServices>();

/** A graph that has read more symbols than this is not kept for the next query. */
const MAX_KEPT_NODES = 20_000;

/** Opens the checkout that a call means and answers from it, within `query_timeout_ms`. */
export async function runQuery<Result extends object>(
  input: CheckoutChoice & { file_path?: string },
  services: QueryServices,
  caller: Caller,
  answer: (query: Query) => Result | Promise<Result>,
): Promise<GraphAnswer & Result> {
  const stop = new AbortController();
  let fail!: (error: CairnError) => void;
  const stopped = new Promise<never>((_, reject) => (fail = reject));
  const stopWith = (error: CairnError): void => {
    fail(error);
    stop.abort(error);
  };
  const timeout = services.settings.current.query_timeout_ms;
  const cancelTimer = services.clock.after(timeout, () => stopWith(timedOut(timeout)));
  const cancel = (): void => stopWith(cancelled());
  caller.signal?.addEventListener('abort', cancel);

  const run = async (): Promise<GraphAnswer & Result> => {
    if (caller.signal?.aborted) throw cancelled();
    const choice = choiceOf(input);
    const checkout = await services.checkouts.open(choice, caller);
    const query = new Query(services, checkout, stop.signal);
    const result = await answer(query);
    const partial = !checkout.complete || !query.checkout.complete;
    return {
      repo_id: checkout.repoId,
      ...result,
      ...(partial && { partial }),
      ...(query.checkout.outdated && { freshness: query.checkout.outdated }),
      ...unmatchedBranch(choice, checkout, services),
    };
  };
  try {
    return await Promise.race([run(), stopped]);
  } finally {
    cancelTimer();
    caller.signal?.removeEventListener('abort', cancel);
  }
}

/** The main checkout answers for a branch that no worktree has, and must not pass for it. */
function unmatchedBranch(
  { branch }: CheckoutChoice,
  { root, isGit }: Checkout,
  { indexDb }: QueryServices,
) {
  const isOther = branch !== undefined && isGit && checkoutAt(indexDb, root)?.branch !== branch;
  return isOther ? { unmatched_branch: branch } : {};
}

/** One call's access to the graph. Each `read` or `work` sees a single state of it. */
export class Query {
  private readonly slicer: TimeSlicer;

  constructor(
    readonly services: QueryServices,
    public checkout: Checkout,
    readonly signal: AbortSignal,
  ) {
    this.slicer = new TimeSlicer(signal);
  }

  /** For look-ups that are always quick. */
  read<Result>(look: (graph: Graph) => Result): Result {
    const { indexDb } = this.services;
    this.signal.throwIfAborted();
    if (!indexDb.open) throw cancelled();
    prepared(indexDb, 'BEGIN').run();
    try {
      return look(currentGraph(indexDb, this.checkout));
    } finally {
      prepared(indexDb, 'COMMIT').run();
    }
  }

  /** Brings these files up to date. Many of them start a run, which leaves the graph partial. */
  async refresh(paths: readonly string[]): Promise<void> {
    const { checkouts } = this.services;
    await checkouts.refresh(this.checkout, paths);
    this.checkout = await checkouts.open(
      { repo_id: this.checkout.root },
      { transport: 'internal' },
    );
  }

  /** For an answer that says that something is unused, which any unseen edit could make wrong. */
  async checkFreshness(): Promise<void> {
    const { checkout, services } = this;
    if (checkout.outdated || !checkout.complete) return;
    if (await services.checkouts.hasDrifted(checkout))
      this.checkout = { ...checkout, outdated: 'stale' };
  }

  /** A file's text as it is now. Reading many leaves room for other calls. */
  async source(path: string): Promise<string> {
    if (this.slicer.isDue) await this.slicer.pause();
    return this.services.checkouts.readSource(this.checkout, path);
  }

  /** Runs in slices, between which other calls are answered. The work may be started over. */
  async work<Result>(start: (graph: Graph) => Work<Result>): Promise<Result> {
    const slicer = new TimeSlicer(this.signal);
    let begun: { revision: number; work: Work<Result> } | undefined;
    for (;;) {
      const progress = this.read((graph) => {
        begun ??= { revision: graph.revision, work: start(graph) };
        return begun.revision === graph.revision ? slicer.advance(begun.work) : undefined;
      });
      if (!progress) return this.workOnSnapshot(start);
      if (progress.done) return progress.value;
      await slicer.pause();
    }
  }

  /** The depth to go to. `usual` gives way to a lower limit; a depth that was asked for does not. */
  depth(asked: number | undefined, usual: number): number {
    const limit = this.services.settings.current.max_traversal_depth;
    if (asked === undefined || asked <= limit) return asked ?? Math.min(usual, limit);
    throw new CairnError(
      'invalid_params',
      `A depth of ${asked} is more than the limit of ${limit}.`,
      {
        agent: `Give "depth" from 1 to ${limit}, or raise the setting max_traversal_depth.`,
        window: 'Choose a smaller depth, or raise the limit in Settings.',
      },
      { field: 'depth' },
    );
  }

  /** A save came between two slices. On a connection of its own the work sees no further ones. */
  private async workOnSnapshot<Result>(start: (graph: Graph) => Work<Result>): Promise<Result> {
    const snapshot = connect(this.services.indexDb.name);
    try {
      snapshot.exec('BEGIN');
      return await inSlices(start(currentGraph(snapshot, this.checkout)), this.signal);
    } finally {
      snapshot.close();
    }
  }
}

const kept = new WeakMap<Database, Graph>();

/** Queries come in runs about the same code, so the last graph serves until the next write. */
export function currentGraph(database: Database, checkout: Checkout): Graph {
  const sql = 'SELECT revision FROM checkouts WHERE id = ?';
  const revision = prepared<number>(database, sql).pluck().get(checkout.id);
  if (revision === undefined) {
    const message = `${checkout.root} is no longer indexed.`;
    throw new CairnError('not_indexed', message, {
      agent: 'Call index_directory.',
      window: 'Add or re-index its folder on Home.',
    });
  }
  const last = kept.get(database);
  const isCurrent = last?.revision === revision && isSame(last.checkout, checkout);
  if (isCurrent && last.size < MAX_KEPT_NODES) return last;
  const graph = new Graph(database, checkout, revision);
  kept.set(database, graph);
  return graph;
}

function isSame(a: Checkout, b: Checkout): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Checkout)[]).every(
    (field) => a[field] === b[field],
  );
}

/** An absolute `file_path` says which checkout is meant, when nothing else does. */
function choiceOf(input: CheckoutChoice & { file_path?: string }): CheckoutChoice {
  const { repo_id, branch, file_path } = input;
  return { repo_id: repo_id ?? (isAbsolute(file_path ?? '') ? file_path : undefined), branch };
}

function timedOut(ms: number): CairnError {
  const fix = {
    agent: 'Ask for less, such as a smaller depth, or raise the setting query_timeout_ms.',
    window: 'Ask for less, or raise the limit in Settings.',
  };
  return new CairnError('timed_out', `The query did not finish within ${ms} ms.`, fix);
}

export function cancelled(): CairnError {
  return new CairnError('cancelled', 'The query was cancelled.', 'Ask again if you still need it.');
}
