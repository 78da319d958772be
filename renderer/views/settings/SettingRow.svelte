<!-- @component One setting. It is saved on Enter, or when the focus leaves it. -->
<script lang="ts">
  import Notice from '../../components/Notice.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Switch from '../../components/Switch.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Failure } from '../../engine/failure';
  import { textOf, valueOf, type Field } from './fields';

  let { field, value }: { field: Field; value: unknown } = $props();

  // By way of `saved`, so that what is being typed outlasts a change to another setting.
  const saved = $derived(textOf(field, value));
  let text = $derived(saved);
  let failure = $state.raw<Failure>();

  const saveText = () => save(valueOf(field, value, text));

  async function save(next: unknown) {
    try {
      await engine.invoke('update_settings', { settings: { [field.name]: next } });
      failure = undefined;
    } catch (thrown) {
      failure = Failure.from(thrown);
    }
  }
</script>

<div class="row">
  <div>
    <p>{field.label}</p>
    {#if field.hint}<p class="muted small">{field.hint}</p>{/if}
  </div>
  <div class={['control', { narrow: typeof value === 'number' }]}>
    {#if typeof value === 'boolean'}
      <Switch label={field.label} checked={value} onchange={save} />
    {:else if field.options}
      <Segmented label={field.label} options={field.options} bind:value={() => saved, save} />
    {:else if Array.isArray(value)}
      <textarea
        class="field"
        aria-label={field.label}
        rows="3"
        spellcheck="false"
        bind:value={text}
        onchange={saveText}></textarea>
    {:else}
      <TextField
        label={field.label}
        aria-invalid={failure !== undefined}
        bind:value={text}
        onchange={saveText}
      />
    {/if}
    {#if field.unit}<span class="muted small">{field.unit[0]}</span>{/if}
  </div>
  {#if failure}
    <div class="problem">
      <Notice
        message={failure.message}
        advice={failure.code === 'invalid_params' ? undefined : failure.fix}
      />
    </div>
  {/if}
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 260px;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  .control {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .narrow {
    display: grid;
    grid-template-columns: 96px auto;
  }

  .problem {
    grid-column: 1 / -1;
  }

  textarea {
    padding: var(--space-1) var(--space-2);
    color: inherit;
    font: var(--size-small) / 1.5 var(--font-code);
    resize: vertical;
  }
</style>
