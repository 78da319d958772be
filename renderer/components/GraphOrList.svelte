<!-- @component Switches a graph to its equivalent list. -->
<script lang="ts">
  import Segmented from './Segmented.svelte';

  const FORMS = [
    { value: 'graph', label: 'Graph' },
    { value: 'list', label: 'List' },
  ] as const;

  let { form = $bindable() }: { form: 'graph' | 'list' } = $props();
</script>

<Segmented label="Show as" options={FORMS} bind:value={form} />
