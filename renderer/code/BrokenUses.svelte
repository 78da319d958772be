<!-- @component Broken uses, each with a link to its place. -->
<script lang="ts">
  import type { BrokenUse } from '../../main/code';
  import Badge from '../components/Badge.svelte';
  import { figure } from '../wording';
  import FilePath from './FilePath.svelte';
  import { symbolHref } from './symbol-links';

  interface Props {
    label: string;
    /** `root` is the worktree that has the use, if any does, and `where` a word for it. */
    uses: (BrokenUse & { root: string | null; where?: string })[];
    /** How many show until the rest are asked for. */
    most?: number;
  }

  let { label, uses, most = 20 }: Props = $props();

  const STEP = 100;
  let more = $state(0);
  const shown = $derived(uses.slice(0, most + more));
</script>

<ul class="small" aria-label={label}>
  {#each shown as use, index (index)}
    <li>
      <span class="place">
        {#if use.root === null}
          <FilePath path={use.file_path} line={use.line} />
        {:else}
          <a class="text-link" href={symbolHref(use.root, use.symbol_id, use.line)}>
            <FilePath path={use.file_path} line={use.line} />
          </a>
        {/if}
        {#if use.where}<span class="muted truncate">in {use.where}</span>{/if}
        {#if use.certainty === 'possible'}<Badge>Possible</Badge>{/if}
      </span>
      <span class="message">{use.message}</span>
    </li>
  {/each}
  {#if uses.length > shown.length}
    <li>
      <button class="muted" onclick={() => (more += STEP)}>
        and {figure(uses.length - shown.length)} more
      </button>
    </li>
  {/if}
</ul>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-4);
    padding: var(--space-1) var(--space-2) var(--space-1) var(--indent, var(--space-6));
  }

  button:hover {
    color: var(--accent);
  }

  .place,
  a {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-width: 0;
    min-height: 24px;
  }

  .place {
    flex: 2 1 200px;
  }

  .message {
    flex: 3 1 300px;
    align-self: center;
    color: var(--text-secondary);
    overflow-wrap: anywhere;
  }
</style>
