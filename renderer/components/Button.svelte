<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Shortcut } from '../shell/shortcuts';
  import { keyName } from '../shell/shortcuts';
  import type { Icon } from './appearance';
  import Key from './Key.svelte';

  interface Props extends HTMLButtonAttributes {
    variant?: 'default' | 'primary' | 'quiet' | 'danger';
    icon?: Icon;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
    /** The key that does the same, which is shown after its words or in its tooltip. */
    shortcut?: Shortcut;
  }

  let {
    variant = 'default',
    icon: Glyph,
    label,
    shortcut,
    children,
    ...attributes
  }: Props = $props();
</script>

<button
  type="button"
  class={[variant, { square: !children }]}
  aria-label={label}
  aria-keyshortcuts={shortcut?.holding ? undefined : shortcut?.keys[0]?.replace(' ', 'Space')}
  title={label && shortcut ? `${label} (${keyName(shortcut)})` : label}
  {...attributes}
>
  {#if Glyph}<Glyph size={children ? 14 : 15} />{/if}
  {@render children?.()}
  {#if shortcut && children}<Key name={keyName(shortcut)} isHint={!shortcut.holding} />{/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-size: var(--size-small);
    font-weight: var(--weight-medium);
    white-space: nowrap;
    transition: background var(--quick);
  }

  .square {
    width: var(--control-height);
    padding: 0;
  }

  .default,
  .danger {
    border-color: var(--border-strong);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
  }

  .quiet {
    color: var(--text-secondary);
  }

  :is(.default, .quiet):enabled:hover {
    background: var(--surface-hover);
    color: var(--text);
  }

  .primary {
    background: var(--accent-solid);
    color: var(--on-accent);
  }

  .primary:enabled:hover {
    background: var(--accent-solid-hover);
  }

  .danger {
    color: var(--danger);
  }

  .danger:enabled:hover {
    background: var(--danger-wash);
  }

  button:disabled {
    opacity: 0.4;
  }

  /* A key's name takes the colour of the button that it presses. */
  button :global(kbd) {
    border-color: color-mix(in srgb, currentColor 30%, transparent);
    background: none;
    color: inherit;
  }
</style>
