<!-- @component The model's download or its failure. It shows nothing while all is well. -->
<script lang="ts">
  import type { ModelStatus } from '../../main/search';
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { megabytes } from '../wording';
  import { retryModel } from './model-state';

  let { model }: { model: ModelStatus } = $props();
</script>

{#if model.state === 'downloading'}
  <div class="small">
    <p>
      <span>Downloading the search model</span>
      <span class="muted number">
        {megabytes(model.downloaded_bytes)} of {megabytes(model.total_bytes)}
      </span>
    </p>
    <ProgressBar label="Model download" share={model.downloaded_bytes / model.total_bytes} />
  </div>
{:else if model.state === 'failed'}
  <Notice
    tone="warning"
    message="Search is by keyword only."
    advice="{model.message} {model.window_fix}"
  >
    <Button onclick={retryModel}>Retry</Button>
  </Notice>
{/if}

<style>
  p {
    display: flex;
    justify-content: space-between;
    gap: var(--space-2);
    margin-bottom: 6px;
  }
</style>
