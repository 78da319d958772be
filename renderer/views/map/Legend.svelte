<!-- @component What the colours mean when they show churn. -->
<script lang="ts">
  import type { Failure } from '../../engine/failure';
  import { counted, figure } from '../../wording';
  import Floating from './Floating.svelte';

  interface Props {
    /** The commits of the file that has the most. */
    most?: number;
    /** How many commits back they are counted. */
    span?: number;
    failure?: Failure;
  }

  let { most, span = 0, failure }: Props = $props();
</script>

<Floating corner="bottom left">
  {#if failure}
    <p role="alert">{failure.message}</p>
  {:else if most}
    <p class="muted number" title="Of the last {figure(span)} commits">
      1 <span></span>
      {counted(most, 'commit')}
    </p>
  {:else}
    <p class="muted">No churn to show: these files have no commits in git.</p>
  {/if}
</Floating>

<style>
  p {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1);
  }

  span {
    width: 96px;
    height: 8px;
    border-radius: var(--radius-small);
    background: linear-gradient(
      to right,
      color-mix(in srgb, var(--churn) 14%, transparent),
      color-mix(in srgb, var(--churn) 80%, transparent)
    );
  }
</style>
