<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import type { Plan } from '../../../main/work';
  import AgentLink from '../../agents/AgentLink.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import Part from '../../components/Part.svelte';
  import Prose from '../../components/Prose.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { capitalised, moment, dotted } from '../../wording';
  import Pane from './Pane.svelte';
  import { PLAN_TONES } from './shelves';

  const GLYPHS = {
    todo: Circle,
    started: CircleDot,
    done: CircleCheck,
    failed: CircleX,
    skipped: CircleMinus,
  };

  let { plan }: { plan: Plan } = $props();

  function replyLine({ reply, timestamp, relayed }: Plan['answers'][number]): string {
    const check = relayed?.verified ? 'as you typed it' : 'not seen typed';
    const how = relayed ? ` (relayed by ${relayed.by ?? 'an agent'}, ${check})` : '';
    return `${moment(timestamp)}: ${reply}${how}`;
  }
</script>

<Pane
  noun="plan"
  title={plan.title}
  warning="An agent that is following it can no longer report its steps."
  ondelete={() => engine.invoke('delete_plan', { plan_id: plan.plan_id })}
>
  {#snippet about()}
    <Badge tone={PLAN_TONES[plan.status]}>{capitalised(plan.status)}</Badge>
    {dotted(`${capitalised(plan.size)} change`, plan.repo_id, moment(plan.created_at))}
    {#if plan.agent_id}<AgentLink agent={plan.agent_id} repo={plan.repo_id} />{/if}
  {/snippet}

  {#if plan.status === 'pending'}
    <Notice tone="warning" message="This plan waits for your answer.">
      <Button onclick={() => router.go(hrefOf('inbox', { about: plan.plan_id }))}>
        Open the Inbox
      </Button>
    </Notice>
  {/if}
  <Part title="Steps" count={plan.steps.length}>
    <ol>
      {#each plan.steps as { number, description, status, files, verify, note } (number)}
        {const Glyph = $derived(GLYPHS[status])}
        <li>
          <span class={['glyph', status]} role="img" aria-label={status}><Glyph size={16} /></span>
          <p dir="auto"><span class="muted number">{number}.</span> <Prose text={description} /></p>
          {#if files.length > 0}<code class="muted">{files.join(', ')}</code>{/if}
          {#if verify}<p class="muted small">Check: <Prose text={verify} /></p>{/if}
          {#if note}<p class={['small', status]}>{note}</p>{/if}
        </li>
      {/each}
    </ol>
  </Part>
  <Part title="Decisions" lines={plan.decisions} />
  <Part title="Replies" lines={plan.answers.map(replyLine)} />
</Pane>

<style>
  li {
    position: relative;
    padding: 0 0 var(--space-3) 26px;
  }

  .glyph {
    position: absolute;
    top: 2px;
    left: 0;
    color: var(--stroke);
  }

  .started {
    color: var(--accent);
  }

  .glyph.done {
    color: var(--good);
  }

  .failed {
    color: var(--danger);
  }
</style>
