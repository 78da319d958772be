<script lang="ts">
  import type { CheckoutReport } from '../../main/code';
  import StatusDot from '../components/StatusDot.svelte';
  import { freshnessOf } from './freshness';

  let { checkout }: { checkout: CheckoutReport } = $props();
  const { label, tone } = $derived(freshnessOf(checkout));
</script>

<span class="small"><StatusDot {tone} />{label}</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 6px;
    color: var(--text-secondary);
    white-space: nowrap;
  }
</style>
