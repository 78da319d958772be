<script lang="ts">
  import type { SearchMode } from '../../main/code';
  import { forPeople } from '../engine/for-people';
  import { percent } from '../wording';

  let { mode, mode_reason, embedding_coverage }: SearchMode = $props();

  const reason = $derived(mode_reason && forPeople(mode_reason));
</script>

<p class="truncate" title={reason}>
  {#if mode === 'lexical'}
    By keyword only. {reason}
  {:else}
    By meaning and keyword{embedding_coverage < 1
      ? `, ${percent(embedding_coverage)} embedded`
      : ''}
  {/if}
</p>

<style>
  p {
    max-width: 60%;
    margin-left: auto;
  }
</style>
