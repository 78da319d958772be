<!-- @component Each note that a prompt gets, with what each part adds to its score. -->
<script lang="ts">
  import type { ResultOf } from '../../../main/engine/operations';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import Prose from '../../components/Prose.svelte';
  import { router } from '../../shell/router.svelte';
  import { capitalised, percent, day } from '../../wording';
  import { noteHref } from './note-href';
  import { besideHref } from './place';
  import { plain, typeName } from './words';

  type Result = ResultOf<'explain_context'>['results'][number];

  let { repo, results }: { repo: string; results: Result[] } = $props();

  const partsOf = ({ adds, parts, type, tier, indexed_at }: Result) => [
    { name: 'Relevance', cause: percent(parts.relevance), adds: adds.relevance },
    { name: 'Type', cause: typeName(type), adds: adds.type_boost },
    { name: 'Tier', cause: capitalised(tier), adds: adds.tier },
    { name: 'Recency', cause: day(indexed_at), adds: adds.recency },
  ];
  const largest = $derived(Math.max(...results.flatMap(({ adds }) => Object.values(adds))));
</script>

<ol aria-label="Memories for this prompt">
  {#each results as result (result.id)}
    <li>
      <a
        href={result.source === 'brain' ? besideHref(repo, result.id) : noteHref(repo, result)}
        aria-current={result.id === router.route.params.id}
      >
        <p>
          <span dir="auto"><Prose text={plain(result.summary)} /></span>
          <strong class="number" title="Score">{result.score.toFixed(2)}</strong>
        </p>
        <p class="muted small">
          {result.matched.length > 0 ? `Has ${result.matched.join(', ')}.` : 'Close in meaning.'}
          {#if result.outdated_by}A newer one may correct it.{/if}
        </p>
        <div class="parts small">
          {#each partsOf(result) as { name, cause, adds } (name)}
            <div>
              <p>
                <span class="truncate">{name} <span class="muted">{cause}</span></span>
                <span class="number">+{adds.toFixed(2)}</span>
              </p>
              <ProgressBar label={name} share={adds / largest} />
            </div>
          {/each}
        </div>
      </a>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  a {
    display: block;
    padding: var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  a:hover {
    border-color: var(--border-strong);
  }

  a[aria-current='true'] {
    border-color: var(--accent);
  }

  p {
    display: flex;
    justify-content: space-between;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  .number {
    flex: none;
  }

  strong {
    font-weight: var(--weight-strong);
  }

  .parts {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--space-2) var(--space-5);
    margin-top: var(--space-2);
  }

  .parts p {
    margin-bottom: 2px;
  }

  @container tab (width < 740px) {
    .parts {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
