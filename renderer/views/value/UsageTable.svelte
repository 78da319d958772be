<!-- @component The chart's legend, and its figures. -->
<script lang="ts">
  import type { Usage } from '../../../main/engine/value/store';
  import { agentHref } from '../../agents/agent-links';
  import Swatch from '../../components/Swatch.svelte';
  import { capitalised, counted, figure } from '../../wording';
  import { colourOf, type Grouping } from './series';

  const MOST_ROWS = 100;

  let { usage, grouping }: { usage: Usage[]; grouping: Grouping } = $props();
</script>

<table class="number">
  <thead class="muted small">
    <tr>
      <th>{capitalised(grouping)}</th>
      <th>Calls</th>
      <th>Characters a call</th>
      <th>By grep and reads</th>
    </tr>
  </thead>
  <tbody>
    {#each usage.slice(0, MOST_ROWS) as { name, calls, answer_characters, baseline_characters }, place (name)}
      <tr>
        <th scope="row">
          <div>
            <Swatch colour={colourOf(usage, grouping, place)} />
            {#if name && grouping === 'agent'}<a class="quiet-link truncate" href={agentHref(name)}>
                {name}
              </a>
            {:else}<span class={['truncate', name ? 'code' : 'muted']}>
                {name || 'Unnamed'}
              </span>{/if}
          </div>
        </th>
        <td>{figure(calls)}</td>
        <td>{figure(Math.round(answer_characters / calls))}</td>
        <td>
          {#if baseline_characters > 0}{figure(Math.round(baseline_characters / calls))}{:else}<span
              class="muted"
              title="Nothing to compare it with"
            >
              –
            </span>{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if usage.length > MOST_ROWS}
  <p class="muted small">And {counted(usage.length - MOST_ROWS, `other ${grouping}`)}.</p>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }

  th,
  td {
    height: 30px;
    padding: 0;
    border-bottom: 1px solid var(--border);
    font-weight: normal;
    text-align: right;
  }

  th:first-child {
    width: 45%;
    text-align: left;
  }

  div {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
</style>
