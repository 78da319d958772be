<!-- @component Shows a query's answer, or its loading or error state. -->
<script lang="ts" generics="Data">
  import type { Snippet } from 'svelte';
  import type { Query } from '../engine/query.svelte';
  import ErrorState from './ErrorState.svelte';
  import Skeleton from './Skeleton.svelte';

  interface Props {
    query: Query<Data>;
    rows?: number;
    children: Snippet<[Data]>;
  }

  let { query, rows, children }: Props = $props();
</script>

{#if query.failure}
  <ErrorState failure={query.failure} retry={query.refresh} />
{:else if query.data !== undefined}
  {@render children(query.data)}
{:else}
  <Skeleton {rows} />
{/if}
