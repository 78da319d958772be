<script lang="ts">
  import type { SavedState } from '../../../main/work';
  import AgentLink from '../../agents/AgentLink.svelte';
  import Badge from '../../components/Badge.svelte';
  import CopyBlock from '../../components/CopyBlock.svelte';
  import Part from '../../components/Part.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { moment, capitalised, dotted } from '../../wording';
  import Pane from './Pane.svelte';

  let { work }: { work: SavedState } = $props();
</script>

<Pane
  noun="paused work"
  title={work.next_step}
  warning="Its STATE.md is deleted, and no agent can resume it."
  ondelete={() => engine.invoke('delete_paused_work', { state_id: work.state_id })}
>
  {#snippet about()}
    <Badge>{capitalised(work.skill)}</Badge>
    {dotted(`Phase ${work.phase}`, work.repo_id, work.git_branch, moment(work.timestamp))}
    {#if work.agent_id}<AgentLink agent={work.agent_id} repo={work.repo_id} />{/if}
  {/snippet}

  <Part title="Where it stopped" lines={[work.phase_detail, work.context]} />
  <Part title="Decisions" lines={work.decisions} />
  <Part title="Open questions" lines={work.open_questions} />
  <Part
    title="Artifacts"
    lines={work.artifacts.map(({ path, exists }) => `\`${path}\`${exists ? '' : ' (missing)'}`)}
  />
  <Part title="To carry on, tell an agent">
    <CopyBlock noun="request" text={`Call resume_work with state_id "${work.state_id}"`} />
  </Part>
</Pane>
