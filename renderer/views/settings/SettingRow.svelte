<!-- @component One setting. It is saved on Enter, or when the focus leaves it. -->
<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import Setting from '../../components/Setting.svelte';
  import Switch from '../../components/Switch.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { Failure } from '../../engine/failure';
  import { refusalOf, shownOf, textOf, valueOf, type Field } from './field';

  interface Props {
    field: Field;
    value: unknown;
    /** Absent until it is known. */
    byDefault: unknown;
  }

  let { field, value, byDefault }: Props = $props();

  // By way of `saved`, so that what is being typed outlasts a change to another setting.
  const saved = $derived(textOf(field, value));
  let text = $derived(saved);
  let failure = $state.raw<Failure>();
  let isSaved = $state(false);
  let row = $state<HTMLElement>();

  const canReset = $derived(byDefault !== undefined && saved !== textOf(field, byDefault));

  const saveText = () => save(valueOf(field, value, text));

  async function reset() {
    await save(byDefault);
    // The button goes with the difference, and would take the focus with it.
    row?.querySelector<HTMLElement>('input, textarea, [role=switch]')?.focus();
  }

  async function save(next: unknown) {
    try {
      await engine.invoke('update_settings', { settings: { [field.name]: next } });
      failure = undefined;
      isSaved = true;
    } catch (thrown) {
      failure = Failure.from(thrown);
      isSaved = false;
    }
  }
</script>

<div bind:this={row}>
  <Setting label={field.label} hint={field.hint}>
    {#if isSaved && text === saved && typeof value !== 'boolean' && !field.options}<Badge
        tone="good"
      >
        Saved
      </Badge>{/if}
    {#if canReset}
      <Button
        variant="quiet"
        icon={RotateCcw}
        label="Reset {field.label} to {shownOf(field, byDefault)}"
        onclick={reset}
      />
    {/if}
    {#if typeof value === 'boolean'}
      <Switch label={field.label} checked={value} onchange={save} />
    {:else if field.options}
      <Segmented boxed label={field.label} options={field.options} bind:value={() => saved, save} />
    {:else if !Array.isArray(value)}
      <div class={['control', { amount: typeof value === 'number' }]}>
        <TextField
          label={field.label}
          aria-invalid={failure !== undefined}
          bind:value={text}
          onchange={saveText}
        />
        {#if field.unit}<span class="muted small">{field.unit[0]}</span>{/if}
      </div>
    {/if}
    {#snippet below()}
      {#if Array.isArray(value)}
        <span class="code">
          <TextArea label={field.label} spellcheck="false" bind:value={text} onchange={saveText} />
        </span>
      {/if}
      {#if failure}
        <Notice message={refusalOf(field, failure.body)} advice={failure.fix} />
      {/if}
    {/snippet}
  </Setting>
</div>

<style>
  .control {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    width: 240px;
  }

  .amount {
    width: 132px;
    font-variant-numeric: tabular-nums;
  }

  .amount span {
    position: absolute;
    right: var(--space-2);
    pointer-events: none;
  }
</style>
