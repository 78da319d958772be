<script lang="ts">
  import type { SearchMode } from '../../main/code';
  import { percent } from '../wording';

  let { mode, mode_reason, embedding_coverage }: SearchMode = $props();
</script>

<p class="truncate" title={mode_reason}>
  {#if mode === 'lexical'}
    By keyword only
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
