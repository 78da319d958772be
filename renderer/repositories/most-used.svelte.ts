import type { ResultOf } from '../../main/engine/operations';
import { debounced } from '../debounced.svelte';
import { engine } from '../engine/engine.svelte';
import { Query } from '../engine/query.svelte';
import { changesGraph } from './engine-status.svelte';

const QUIET_MS = 1000;

/** It reads the whole graph, so it is asked again only when saves have paused. */
export function mostUsedSymbols(
  repoId: () => string,
  limit: number,
): Query<ResultOf<'list_most_used_symbols'>> {
  const query = new Query(() =>
    engine.invoke('list_most_used_symbols', { repo_id: repoId(), limit }),
  );
  let changes = $state(0);
  $effect(() => engine.on((event) => changesGraph(event, repoId()) && changes++));
  debounced(
    () => changes,
    QUIET_MS,
    (count) => count > 0 && query.refresh(),
  );
  return query;
}
