<!-- @component The name of a section, with how much it holds. -->
<script lang="ts">
  import { figure } from '../wording';

  interface Props {
    title: string;
    count?: number;
  }

  let { title, count }: Props = $props();
</script>

<h2 class="small">
  {title}
  {#if count !== undefined}<span class="muted number">{figure(count)}</span>{/if}
</h2>

<style>
  h2 {
    flex: none;
    font-weight: var(--weight-strong);
    white-space: nowrap;
  }

  span {
    margin-left: var(--space-1);
    font-weight: normal;
  }
</style>
