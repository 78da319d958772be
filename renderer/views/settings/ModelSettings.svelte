<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import type { ModelStatus } from '../../../main/search';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import Setting from '../../components/Setting.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { MODEL_STATES, retryModel } from '../../model/model-state';
  import ModelNotice from '../../model/ModelNotice.svelte';
  import { useEngineStatus } from '../../repositories/engine-status.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { percent } from '../../wording';

  let { model }: { model: ModelStatus } = $props();

  const status = useEngineStatus();
  const { folders } = engine;
  const { label, tone } = $derived(MODEL_STATES[model.state]);
  const embedded = $derived(
    status.repositories
      .filter(({ embed }) => embed)
      .map((each) => ({ repo: each.repo_id, share: status.embeddedShare(each) })),
  );

  const name = $derived(model.model);
  let typed = $derived(name);

  function use(embedding_model: string | undefined) {
    if (!embedding_model) return;
    void attempt(() => engine.invoke('update_settings', { settings: { embedding_model } }));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    use(typed);
  }
</script>

<Setting
  label={name === 'off' ? 'No model' : name}
  hint="Lets search find code by what it does. It runs on this computer."
>
  <Badge {tone}>{label}</Badge>
  {#if model.state === 'waiting'}<Button onclick={retryModel}>Get it now</Button>{/if}
  {#if !model.from_environment}
    <Button onclick={() => use(name === 'off' ? model.default_model : 'off')}>
      {name === 'off' ? 'Turn on' : 'Turn off'}
    </Button>
  {/if}
  {#snippet below()}
    <ModelNotice {model} />
    {#if model.state === 'ready'}
      {#each embedded as { repo, share } (repo)}
        <div class="coverage small">
          <span class="truncate">{repo}</span>
          <ProgressBar label="{repo} embedded" {share} />
          <span class="muted number">{percent(share)} embedded</span>
        </div>
      {/each}
    {/if}{/snippet}
</Setting>

{#if model.from_environment}
  <Setting
    label="Use another model"
    hint="`CAIRN_EMBEDDING_MODEL` is set, so the model cannot be changed here."
  />
{:else}
  <Setting
    label="Use another model"
    hint="Its name on Hugging Face, or the full path of a folder. Your code is embedded again."
  >
    {#snippet below()}<form onsubmit={submit}>
        <TextField label="Model" bind:value={typed} />
        <Button type="submit" disabled={[name, ''].includes(typed.trim())}>Use</Button>
        {#if folders}
          <Button icon={FolderOpen} onclick={() => attempt(async () => use(await folders.pick()))}>
            Choose a folder…
          </Button>
        {/if}
        {#if name !== model.default_model && name !== 'off'}
          <Button onclick={() => use(model.default_model)}>Use the default</Button>
        {/if}
      </form>{/snippet}
  </Setting>
{/if}

<style>
  form {
    display: flex;
    gap: var(--space-2);
  }

  .coverage {
    display: grid;
    grid-template-columns: 25% minmax(0, 1fr) 104px;
    align-items: center;
    gap: var(--space-4);
  }

  .coverage .number {
    text-align: right;
  }
</style>
