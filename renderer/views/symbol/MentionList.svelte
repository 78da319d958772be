<!-- @component Where a symbol's name stands although no edge says so: templates, strings and the like. -->
<script lang="ts">
  import type { Mentions } from '../../../main/code';
  import FilePath from '../../code/FilePath.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { figure } from '../../wording';

  let { repo, mentions }: { repo: string; mentions: Mentions } = $props();

  const places = $derived(
    mentions.files.flatMap(({ file_path, lines }) => lines.map((line) => ({ file_path, line }))),
  );
</script>

{#if mentions.total > 0}
  <Disclosure title="Mentions" count={mentions.total} open>
    <VirtualList label="Mentions" items={places} rowHeight={26} maxRows={10.5}>
      {#snippet row(place, tabindex)}
        <button
          class="list-row"
          title="Open in editor"
          {tabindex}
          onclick={() => attempt(() => engine.openInEditor({ repo_id: repo, ...place }))}
        >
          <FilePath path={place.file_path} line={place.line} />
        </button>
      {/snippet}
    </VirtualList>
    {#if mentions.total > places.length}
      <p class="small muted">and {figure(mentions.total - places.length)} less likely</p>
    {/if}
  </Disclosure>
{/if}

<style>
  button {
    width: 100%;
  }

  p {
    padding: var(--space-1) var(--space-4) var(--space-2);
  }
</style>
