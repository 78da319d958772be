<script lang="ts">
  import { languageName } from '../../code/grammars';
  import { counted } from '../../wording';

  /** Shades of one grey, since each colour already means something. */
  const SHADES = [0.9, 0.55, 0.32, 0.18];

  let { languages }: { languages: Record<string, number> } = $props();

  const shares = $derived(
    Object.entries(languages)
      .sort(([, a], [, b]) => b - a)
      .map(([id, files], rank) => ({ id, files, shade: SHADES[rank] ?? SHADES.at(-1) })),
  );
</script>

{#if shares.length === 0}
  <p class="muted small">This folder has no source files in a language that Cairn reads.</p>
{:else}
  <div>
    {#if shares.length > 1}<div class="bar" aria-hidden="true">
        {#each shares as { id, files, shade } (id)}
          <span class="share" style:flex-grow={files} style:opacity={shade}></span>
        {/each}
      </div>{/if}
    <ul class="small" aria-label="Languages">
      {#each shares as { id, files, shade } (id)}
        <li>
          {#if shares.length > 1}<span class="share key" style:opacity={shade}></span>{/if}
          {languageName(id)}
          <span class="muted number">{counted(files, 'file')}</span>
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .bar {
    display: flex;
    gap: 2px;
    height: 4px;
    margin-bottom: var(--space-2);
  }

  .share {
    min-width: 4px;
    border-radius: 2px;
    background: var(--stroke);
  }

  .key {
    width: 8px;
    height: 8px;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
  }

  li {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
