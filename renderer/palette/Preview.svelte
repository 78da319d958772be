<script lang="ts">
  import FilePath from '../code/FilePath.svelte';
  import Source from '../code/Source.svelte';
  import Loaded from '../components/Loaded.svelte';
  import PanelBar from '../components/PanelBar.svelte';
  import { engine } from '../engine/engine.svelte';
  import { Query } from '../engine/query.svelte';
  import type { Hit } from './search';

  /** Starting at the symbol keeps the colours right, unless the match lies far into it. */
  const MOST_LINES_BEFORE = 200;
  const LINES_AFTER = 40;

  let { hit }: { hit: Hit } = $props();

  const preview = new Query(async () => {
    const { repo, symbol, line } = hit;
    const at = line ?? symbol.start_line;
    const excerpt = await engine.invoke('get_source_window', {
      repo_id: repo,
      file_path: symbol.file_path,
      start_line: Math.min(at, Math.max(symbol.start_line, at - MOST_LINES_BEFORE)),
      end_line: at + LINES_AFTER,
    });
    return { excerpt, at, marked: line === undefined ? [] : [line] };
  });
</script>

<section aria-label="Preview">
  <Loaded query={preview}>
    {#snippet children({ excerpt, at, marked })}
      <div class="muted"><PanelBar><FilePath path={excerpt.file_path} line={at} /></PanelBar></div>
      {#key `${excerpt.file_path}:${at}`}<div class="source">
          <Source {excerpt} {marked} />
        </div>{/key}
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--border-strong);
    background: var(--surface);
  }

  .source {
    flex: 1;
    min-height: 0;
  }
</style>
