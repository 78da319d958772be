<!-- @component Someone's Markdown. It never becomes HTML, and it loads nothing. -->
<script lang="ts">
  import { tokensOf, type Destinations } from './tokens';
  import Tokens from './Tokens.svelte';

  interface Props {
    text: string;
    to?: Destinations;
    /** For a message, whose writer ends a line on purpose. A file's lines are only wrapped. */
    keepsLines?: boolean;
  }

  let { text, to = {}, keepsLines = false }: Props = $props();

  const tokens = $derived(tokensOf(text));
</script>

<div class={{ lines: keepsLines }}>
  {#if tokens}<Tokens {tokens} {to} />{:else}<pre dir="auto">{text}</pre>{/if}
</div>

<style>
  div {
    min-width: 0;
    line-height: 1.6;
    overflow-wrap: anywhere;
  }

  .lines {
    white-space: pre-line;
  }

  div :global {
    :is(p, h3, ul, ol, pre, blockquote, table, hr):not(:first-child) {
      margin-top: var(--space-3);
    }

    h3 {
      font-weight: var(--weight-strong);
    }

    h3.first {
      font-size: var(--size-heading);
    }

    h3:not(:first-child) {
      padding-top: var(--space-1);
    }

    h3 + :is(p, ul, ol):not(:first-child),
    li > :is(ul, ol):not(:first-child) {
      margin-top: var(--space-1);
    }

    strong,
    th {
      font-weight: var(--weight-strong);
    }

    :is(ul, ol) {
      padding-inline-start: 20px;
      list-style: revert;
    }

    blockquote {
      margin: 0;
      padding-left: var(--space-3);
      border-left: 2px solid var(--border-strong);
      color: var(--text-secondary);
    }

    pre {
      white-space: pre-wrap;
    }

    pre.code {
      padding: var(--space-2) var(--space-3);
      border: 1px solid var(--border);
      border-radius: var(--radius);
      background: var(--surface-sunken);
    }

    code {
      padding: 1px 3px;
      border-radius: var(--radius-small);
      background: var(--surface-hover);
    }

    a,
    .broken {
      text-decoration: underline color-mix(in srgb, currentColor 40%, transparent);
      text-underline-offset: 3px;
    }

    a {
      color: var(--accent);
    }

    .broken {
      color: var(--text-muted);
      text-decoration-style: dashed;
    }

    table {
      width: 100%;
      border-collapse: collapse;
    }

    :is(th, td) {
      padding: var(--space-1) var(--space-2) var(--space-1) 0;
      border-bottom: 1px solid var(--border);
      text-align: start;
    }

    hr {
      border: solid var(--border);
      border-width: 1px 0 0;
    }

    svg {
      vertical-align: -2px;
    }
  }
</style>
