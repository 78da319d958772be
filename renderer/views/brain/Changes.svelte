<script lang="ts">
  import Disclosure from '../../components/Disclosure.svelte';
  import Prose from '../../components/Prose.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import type { ChangeGroup } from './changes';
  import { besideHref } from './place';
  import { plain } from './words';

  let { repo, groups, open }: { repo: string; groups: ChangeGroup[]; open: boolean } = $props();
</script>

{#each groups as { title, rows } (title)}
  <Disclosure {title} count={rows.length} {open}>
    <VirtualList label={title} items={rows} rowHeight={28} maxRows={8.5}>
      {#snippet row({ id, text, note }, tabindex)}
        <a class="list-row" href={id && besideHref(repo, id)} {tabindex}>
          <span class="truncate" dir="auto"><Prose text={plain(text)} /></span>
          <span class="note muted small">{note}</span>
        </a>
      {/snippet}
    </VirtualList>
  </Disclosure>
{/each}

<style>
  .note {
    margin-left: auto;
    white-space: nowrap;
  }
</style>
