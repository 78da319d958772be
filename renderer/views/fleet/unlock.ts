import { engine } from '../../engine/engine.svelte';
import { Failure } from '../../engine/failure';
import { attempt } from '../../shell/toasts.svelte';

/** A lock that has gone meanwhile is no failure: that is what was asked for. */
export function unlock(repo_id: string, resource: string, branch?: string): Promise<void> {
  return attempt(() =>
    engine.invoke('fleet_unlock', { repo_id, resource, branch }).catch((thrown: unknown) => {
      if (Failure.from(thrown).code !== 'not_found') throw thrown;
    }),
  );
}
