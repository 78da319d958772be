import type { BrokenUse } from '../../main/code';
import { engine } from '../engine/engine.svelte';
import { Query } from '../engine/query.svelte';
import { changesGraph } from '../repositories/engine-status.svelte';

export type OpenBreak = BrokenUse & { root: string };

/**
 * What recent saves have broken and nothing has mended, in every worktree of these repositories.
 * With `symbol`, only its uses and those in it, in the one checkout that each of `repos` names.
 */
export function brokenNow(repos: () => string[], symbol?: () => string): Query<OpenBreak[]> {
  return new Query(async () => {
    const asked = repos().map((repo_id) =>
      engine.invoke('get_broken_now', { repo_id, symbol: symbol?.() }),
    );
    // A repository that cannot answer says so through its freshness.
    const answers = await Promise.allSettled(asked);
    return answers.flatMap((each) => (each.status === 'fulfilled' ? each.value.results : []));
  }, changesGraph);
}
