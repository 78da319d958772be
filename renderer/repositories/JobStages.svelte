<script lang="ts">
  import type { JobInfo, JobStage } from '../../main/platform/jobs';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { capitalised, figure } from '../wording';

  let { job }: { job: JobInfo } = $props();

  function shareOf({ status, done, total }: JobStage) {
    if (status === 'done') return 1;
    return total > 0 ? done / total : 0;
  }

  function progressOf({ status, done, total }: JobStage) {
    if (status === 'queued') return 'Waiting';
    if (status !== 'running') return capitalised(status);
    return total > 0 ? `${figure(done)} of ${figure(total)}` : 'Working';
  }
</script>

<ol aria-label="Stages">
  {#each job.stages as stage (stage.name)}
    <li class={['small', { muted: stage.status === 'queued' }]}>
      <p>
        <span>{capitalised(stage.name)}</span>
        <span class="muted number truncate">{progressOf(stage)}</span>
      </p>
      <ProgressBar label={stage.name} share={shareOf(stage)} />
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
    gap: var(--space-3) var(--space-4);
  }

  p {
    display: flex;
    justify-content: space-between;
    gap: var(--space-2);
    margin-bottom: 6px;
  }
</style>
