<!-- @component The endpoints and flows that run a symbol, and who calls those over HTTP. -->
<script lang="ts">
  import type { Outside } from '../../../main/code';
  import RouteName from '../../code/RouteName.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import SymbolRow from '../../code/SymbolRow.svelte';
  import Badge from '../../components/Badge.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { fileNameOf } from '../../wording';
  import { shortNameOf } from '../services/services';

  const ROWS = { rowHeight: 26, maxRows: 10.5 };

  let { repo, outside }: { repo: string; outside: Outside } = $props();

  const { endpoints, service_callers: callers } = $derived(outside);
  const flows = $derived(outside.processes.filter(({ kind }) => kind !== 'endpoint'));
  const least = $derived(outside.entry_points_partial ? ', at least' : '');
</script>

{#if endpoints.length > 0}
  <Disclosure title="Endpoints that run it{least}" count={outside.endpoints_total} open>
    <VirtualList label="Endpoints" items={endpoints} {...ROWS}>
      {#snippet row({ method, path, handler, certainty }, tabindex)}
        <a class="list-row" href={symbolHref(repo, handler.id)} {tabindex} draggable="false">
          <RouteName {method} {path} />
          {#if certainty === 'possible'}<Badge>possible</Badge>{/if}
        </a>
      {/snippet}
    </VirtualList>
  </Disclosure>
{/if}
{#if callers.length > 0}
  <Disclosure title="Callers over HTTP" count={outside.service_callers_total} open>
    <VirtualList label="Callers over HTTP" items={callers} {...ROWS}>
      {#snippet row(caller, tabindex)}
        <SymbolRow
          symbol={caller}
          href={symbolHref(caller.repo_id, caller.id, caller.line)}
          {tabindex}
        >
          <Badge>{shortNameOf(caller.service)}</Badge>
        </SymbolRow>
      {/snippet}
    </VirtualList>
  </Disclosure>
{/if}
{#if flows.length > 0}
  <Disclosure title="Flows that run it{least}" count={flows.length} open={endpoints.length === 0}>
    <VirtualList label="Flows" items={flows} {...ROWS}>
      {#snippet row({ entry, kind, certainty }, tabindex)}
        <SymbolRow
          symbol={entry}
          place={fileNameOf(entry.file_path)}
          href={symbolHref(repo, entry.id)}
          {tabindex}
        >
          <Badge>{certainty === 'possible' ? 'possible' : kind}</Badge>
        </SymbolRow>
      {/snippet}
    </VirtualList>
  </Disclosure>
{/if}

<style>
  a {
    justify-content: space-between;
  }
</style>
