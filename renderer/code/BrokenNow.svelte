<!-- @component What recent saves have broken and nothing has mended. Nothing, if there is none. -->
<script lang="ts">
  import Disclosure from '../components/Disclosure.svelte';
  import { engine } from '../engine/engine.svelte';
  import { Query } from '../engine/query.svelte';
  import { changesGraph } from '../repositories/engine-status.svelte';
  import { folderName } from '../wording';
  import BrokenUses from './BrokenUses.svelte';

  interface Props {
    repo: string;
    /** Only the uses of this symbol and in it. Without one, those of every worktree. */
    symbol?: string;
  }

  let { repo, symbol }: Props = $props();

  const query: Query<Awaited<ReturnType<typeof load>>> = new Query(load, (event) =>
    changesGraph(event, query.data?.repo_id),
  );

  function load() {
    return engine.invoke('get_broken_now', { repo_id: repo, symbol });
  }

  const uses = $derived(
    (query.failure || query.pending ? [] : (query.data?.results ?? [])).map((use) => ({
      ...use,
      where: use.root === query.data?.root ? undefined : folderName(use.root),
    })),
  );
</script>

{#if uses.length > 0}
  <Disclosure title="Broken now" count={uses.length} open>
    <BrokenUses label="Broken now" {uses} />
  </Disclosure>
{/if}
