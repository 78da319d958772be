<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    disabled?: boolean;
    /** The switch moves when `checked` does, so that it never shows a change that failed. */
    onchange: (checked: boolean) => void;
  }

  let { label, checked, disabled = false, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-label={label}
  aria-checked={checked}
  {disabled}
  onclick={() => onchange(!checked)}
></button>

<style>
  button {
    display: flex;
    flex: none;
    width: 30px;
    padding: 2px;
    border-radius: 9px;
    background: var(--stroke);
    transition: background var(--quick);
  }

  button::before {
    content: '';
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--on-accent);
    transition: translate var(--quick);
  }

  [aria-checked='true'] {
    background: var(--accent-solid);
  }

  [aria-checked='true']::before {
    translate: 12px;
  }

  button:disabled {
    opacity: 0.5;
  }
</style>
