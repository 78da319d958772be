<!-- @component One setting. It is saved on Enter, or when the focus leaves it. -->
<script lang="ts">
  import Notice from '../../components/Notice.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Failure } from '../../engine/failure';
  import { textOf, valueOf, type Field } from './fields';

  let { field, value }: { field: Field; value: unknown } = $props();

  // By way of `saved`, so that what is being typed outlasts a change to another setting.
  const saved = $derived(textOf(field, value));
  let text = $derived(saved);
  let failure = $state.raw<Failure>();

  async function save() {
    try {
      const settings = { [field.name]: valueOf(field, value, text) };
      await engine.invoke('update_settings', { settings });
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
    {#if Array.isArray(value)}
      <textarea
        aria-label={field.label}
        rows="3"
        spellcheck="false"
        bind:value={text}
        onchange={save}></textarea>
    {:else}
      <TextField
        label={field.label}
        aria-invalid={failure !== undefined}
        bind:value={text}
        onchange={save}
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
    width: 100%;
    padding: var(--space-1) var(--space-2);
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: var(--size-small) / 1.5 var(--font-code);
    outline-offset: -1px;
    resize: vertical;
  }
</style>
