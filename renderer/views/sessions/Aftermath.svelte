<!-- @component What a session has left broken, and how its tests stand. -->
<script lang="ts">
  import FilePath from '../../code/FilePath.svelte';
  import { symbolHref } from '../../code/symbol-links';
  import Badge from '../../components/Badge.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Part from '../../components/Part.svelte';
  import { counted } from '../../wording';
  import { OUTCOMES, type Review } from './review';

  const MOST_SHOWN = 20;

  let { session }: { session: Review } = $props();

  const { broken, unchecked, tests, files, root } = $derived(session);
  const lastRun = $derived(tests.ran.at(-1));
  const some = (paths: string[]) => paths.slice(0, 5).join(', ') + (paths.length > 5 ? ', …' : '');
</script>

{#if broken.length + unchecked.length > 0}
  <Part title="Left broken" count={broken.length || undefined}>
    {#each broken.slice(0, MOST_SHOWN) as use, index (index)}
      <a class="list-row" href={symbolHref(root, use.symbol_id, use.line)}>
        {#if use.certainty === 'possible'}<Badge>possibly</Badge>{:else}<Badge tone="danger">
            broken
          </Badge>{/if}
        <span class="truncate" title={use.message}>{use.message}</span>
        <FilePath path={use.file_path} line={use.line} />
      </a>
    {/each}
    {#if broken.length > MOST_SHOWN}
      <p class="muted small">And {counted(broken.length - MOST_SHOWN, 'other')}.</p>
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
  .list-row {
    margin: -2px calc(-1 * var(--space-2));
  }
</style>
