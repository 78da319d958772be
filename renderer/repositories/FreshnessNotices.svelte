<!-- @component Says why these checkouts may be behind their files, and offers the cure. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import { overlay } from '../shell/overlay.svelte';
  import { reindex, resumeWatching } from './actions';
  import { useEngineStatus } from './engine-status.svelte';
  import { headlineOf, lagsOf, type Lag, type NamedCheckout } from './freshness';

  let { checkouts }: { checkouts: NamedCheckout[] } = $props();

  const status = useEngineStatus();

  interface Cure {
    advice: string;
    action?: [label: string, run: () => void];
  }

  function cureOf({ freshness, checkouts }: Lag): Cure {
    const [first] = checkouts;
    const index = () => checkouts.forEach((each) => reindex(each.repository, each, true));
    switch (freshness) {
      case 'missing':
        return {
          advice: 'If it has moved, add it where it is now: it keeps its notes and history.',
          action: ['Add folder', () => (overlay.open = 'add-folder')],
        };
      case 'error':
        return { advice: first?.notice ?? '', action: ['Try again', index] };
      case 'indexing':
        return { advice: 'Until it ends, anything may be missing here.' };
      case 'partial':
        return { advice: 'Anything may be missing here.', action: ['Finish indexing', index] };
      case 'stale':
      case 'unwatched':
        return {
          advice: 'Saves are not followed, so this may be out of date.',
          action: ['Resume', () => resumeWatching(checkouts, status.paused)],
        };
    }
  }
</script>

{#each lagsOf(checkouts) as lag (lag.freshness)}
  {const { advice, action } = $derived(cureOf(lag))}
  <Notice tone={lag.tone} message="{headlineOf(lag)}." {advice}>
    {#if action}<Button onclick={action[1]}>{action[0]}</Button>{/if}
  </Notice>
{/each}
