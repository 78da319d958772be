<!-- @component What a session has left broken, and how its tests stand. -->
<script lang="ts">
  import BrokenUses from '../../code/BrokenUses.svelte';
  import Badge from '../../components/Badge.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Part from '../../components/Part.svelte';
  import { OUTCOMES, type Review } from './review';

  let { session }: { session: Review } = $props();

  const { broken, unchecked, tests, files, root } = $derived(session);
  const lastRun = $derived(tests.ran.at(-1));
  const some = (paths: string[]) => paths.slice(0, 5).join(', ') + (paths.length > 5 ? ', …' : '');
</script>

{#if broken.length + unchecked.length > 0}
  <Part title="Left broken" count={broken.length || undefined}>
    {#if broken.length > 0}
      <div class="uses">
        <BrokenUses label="Broken uses" uses={broken.map((use) => ({ ...use, root }))} most={5} />
      </div>
    {/if}
    {#if unchecked.length > 0}<p class="muted small">
        Could not be checked: {some(unchecked)}
      </p>{/if}
  </Part>
{/if}

{#if lastRun ?? files.length > 0}
  <Part title="Tests">
    <p class="list-row">
      {#if lastRun}
        {const { label, tone } = $derived(OUTCOMES[lastRun.outcome])}
        <Badge {tone}>{label}</Badge>
        <code class="truncate" title={lastRun.command}>{lastRun.command}</code>
        {#if !lastRun.is_current}<span class="muted small">before its last save</span>{/if}
      {:else}
        <span class="muted">None ran.</span>
      {/if}
    </p>
    {#if tests.not_run.length > 0}
      <p class="list-row"><Badge tone="warning">not run</Badge>{some(tests.not_run)}</p>
    {/if}
    {#if tests.command}<CopyBlock text={tests.command} noun="command" />{/if}
  </Part>
{/if}

<style>
  .uses {
    --indent: 0;

    max-width: 800px;
  }

  .list-row {
    margin: -2px calc(-1 * var(--space-2));
  }
</style>
