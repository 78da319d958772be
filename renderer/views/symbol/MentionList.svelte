<!-- @component Where a symbol's name stands although no edge says so: templates, strings and the like. -->
<script lang="ts">
  import type { CodeSymbol, Mentions } from '../../../main/code';
  import FilePath from '../../code/FilePath.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import VirtualList from '../../components/VirtualList.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { figure } from '../../wording';

  const MOST_REFERENCES = 10_000;

  /** The panel is narrow, so a line starts this shortly before the name. */
  const LEAD = 14;

  interface Props {
    repo: string;
    symbol: CodeSymbol;
    mentions: Mentions;
  }

  let { repo, symbol, mentions }: Props = $props();

  function nearName(text: string): string {
    const start = text.indexOf(symbol.name) - LEAD;
    return start > 1 ? `…${text.slice(start)}` : text;
  }

  const texts = new Query(async () => {
    if (mentions.total === 0) return undefined;
    const named = { repo_id: repo, symbol: symbol.id, limit: MOST_REFERENCES };
    const { results } = await engine.invoke('find_references', named);
    return new Map(
      results.map(({ file_path, line, text }) => [`${file_path}:${line}`, nearName(text)]),
    );
  });

  const places = $derived(
    mentions.files.flatMap(({ file_path, lines }) => lines.map((line) => ({ file_path, line }))),
  );
</script>

{#if mentions.total > 0}
  <Disclosure title="Mentions" count={mentions.total} open>
    <VirtualList label="Mentions" items={places} rowHeight={44} maxRows={6.5}>
      {#snippet row(place, tabindex)}
        <button
          class="list-row"
          title="Open in editor"
          {tabindex}
          onclick={() => attempt(() => engine.openInEditor({ repo_id: repo, ...place }))}
        >
          <FilePath path={place.file_path} line={place.line} />
          <span class="code muted truncate">
            {texts.data?.get(`${place.file_path}:${place.line}`)}
          </span>
        </button>
      {/snippet}
    </VirtualList>
    {#if mentions.total > places.length}
      <p class="small muted">and {figure(mentions.total - places.length)} less likely</p>
    {/if}
  </Disclosure>
{/if}

<style>
  button {
    display: grid;
    grid-template: 18px 18px / minmax(0, 1fr);
    align-content: center;
    gap: 0;
    width: 100%;
    height: 100%;
  }

  p {
    padding: var(--space-1) var(--space-4) var(--space-2);
  }
</style>
