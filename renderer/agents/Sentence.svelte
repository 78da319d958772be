<!-- @component A sentence in which the name of each of these agents is a link. -->
<script lang="ts">
  import { agentHref } from './agent-links';
  import { withMentions } from './mentions';

  interface Props {
    sentence: string;
    agents: readonly string[];
    repo: string;
    tabindex?: 0 | -1;
  }

  let { sentence, agents, repo, tabindex }: Props = $props();
</script>

{#each withMentions(sentence, agents) as { text, isAgent }, index (index)}
  {#if isAgent}<a class="quiet-link" href={agentHref(text, repo)} {tabindex}>
      {text}
    </a>{:else}{text}{/if}
{/each}

<style>
  a {
    font-weight: var(--weight-strong);
  }
</style>
