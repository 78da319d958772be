import type { ResultOf } from '../../main/engine/operations';
import { engine } from '../engine/engine.svelte';
import { Query } from '../engine/query.svelte';

/** It reads the whole graph, so it is asked again after an index run but not after each save. */
export function mostUsedSymbols(
  repoId: () => string,
  limit: number,
): Query<ResultOf<'list_most_used_symbols'>> {
  return new Query(
    () => engine.invoke('list_most_used_symbols', { repo_id: repoId(), limit }),
    (event) => event.event === 'job_updated' && event.status === 'done',
  );
}
