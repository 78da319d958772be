<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import type { Snippet } from 'svelte';
  import type { Tone } from './appearance';
  import Prose from './Prose.svelte';

  interface Props {
    tone?: Tone;
    message: string;
    advice?: string;
    children?: Snippet;
  }

  let { tone = 'danger', message, advice, children }: Props = $props();

  const GLYPHS = {
    good: CircleCheck,
    warning: CircleAlert,
    danger: CircleAlert,
    accent: Info,
    neutral: Info,
  };
  const Glyph = $derived(GLYPHS[tone]);
</script>

<div class="notice small" data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
  <span class="glyph"><Glyph size={14} /></span>
  <p><strong><bdi>{message}</bdi></strong> <Prose text={advice} /></p>
  {@render children?.()}
</div>

<style>
  .notice {
    display: flex;
    align-self: stretch;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) 10px;
    border-radius: var(--radius);
    background: var(--tone-wash);
    color: var(--tone);
    text-align: start;
  }

  .glyph {
    display: flex;
  }

  p {
    flex: 1;
    color: var(--text-secondary);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--text);
    font-weight: var(--weight-medium);
  }
</style>
