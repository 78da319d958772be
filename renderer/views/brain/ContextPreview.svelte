<!-- @component What an agent would be told for a prompt, and why. -->
<script lang="ts">
  import MessageSquareText from '@lucide/svelte/icons/message-square-text';
  import VolumeOff from '@lucide/svelte/icons/volume-off';
  import Badge from '../../components/Badge.svelte';
  import Column from '../../components/Column.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Part from '../../components/Part.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Query } from '../../engine/query.svelte';
  import { drafts } from '../../shell/drafts.svelte';
  import { capitalised } from '../../wording';
  import { changesBrain } from './place';
  import Scores from './Scores.svelte';
  import { Typing } from './typing.svelte';

  const DRAFT = 'brain:prompt';

  let { repo }: { repo: string } = $props();

  let text = $state(drafts.read(DRAFT) ?? '');
  const prompt = new Typing(() => text);
  const query = new Query(
    async () =>
      prompt.settled === ''
        ? null
        : engine.invoke('explain_context', { repo_id: repo, prompt: prompt.settled }),
    (event) => changesBrain(event, repo),
  );

  $effect(() => drafts.keep(DRAFT, prompt.settled));
</script>

<Column>
  <TextField
    type="search"
    label="Prompt"
    placeholder="Type a prompt as you would give it to an agent"
    dir="auto"
    bind:value={text}
  />
  <Loaded {query}>
    {#snippet children(context)}
      {#if !context}
        <EmptyState
          icon={MessageSquareText}
          title="See what a prompt is told"
          advice="The memories that it would get show here, each with the parts of its score. Trying one counts as no access."
        />
      {:else}
        <p class="small">
          <Badge tone="accent">{capitalised(context.path)} path</Badge>
          <span class="muted">
            {context.reason}
            {context.path === 'hot' ? 'Recent memories come first.' : 'The best score comes first.'}
            {#if context.terms.length > 0}Key terms:{/if}
          </span>
          <bdi>{context.terms.join(', ')}</bdi>
        </p>
        {#if context.results.length > 0}<Scores {repo} results={context.results} />{/if}
        {#if context.text}
          <Part title="What the agent reads">
            <CopyBlock text={context.text} noun="context" />
          </Part>
        {:else}
          <EmptyState
            icon={VolumeOff}
            title="It would be told nothing"
            advice="No memory bears on this prompt closely enough."
          />
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Column>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
