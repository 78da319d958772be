<!-- @component Leads from a source's own view to the one search of notes. -->
<script lang="ts">
  import SearchIcon from '@lucide/svelte/icons/search';
  import Button from '../../components/Button.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { router } from '../../shell/router.svelte';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { searchHref, type Source } from './place';

  let { source, repo }: { source: Source; repo?: string | null } = $props();

  const search = () => router.go(searchHref(source, repo));
  const keys = keyHandler({ search: SHORTCUTS.brain.search }, { search });
</script>

<svelte:window onkeydown={keys} />

<Button variant="quiet" icon={SearchIcon} shortcut={SHORTCUTS.brain.search} onclick={search}>
  Search
</Button>
