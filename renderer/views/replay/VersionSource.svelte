<script lang="ts">
  import Source from '../../code/Source.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import type { Subject } from './episodes';

  const MOST_LINES = 5000;

  let { subject, episodeId }: { subject: Subject; episodeId: number } = $props();

  const query = new Query(() =>
    engine.invoke('get_source_window', {
      repo_id: subject.repo,
      symbol: subject.id,
      as_of: episodeId,
      limit: MOST_LINES,
    }),
  );
</script>

<Loaded {query} rows={6}>
  {#snippet children(excerpt)}<Source {excerpt} />{/snippet}
</Loaded>
