<script lang="ts" module>
  import type { SymbolKind } from '../../main/code';

  const GLYPHS: Record<SymbolKind, [letter: string, family: string]> = {
    module: ['≡', 'module'],
    namespace: ['N', 'module'],
    function: ['f', 'callable'],
    method: ['m', 'callable'],
    endpoint: ['/', 'callable'],
    class: ['C', 'type'],
    struct: ['S', 'type'],
    interface: ['I', 'type'],
    trait: ['T', 'type'],
    enum: ['E', 'type'],
    type: ['T', 'type'],
    constant: ['c', 'value'],
    variable: ['v', 'value'],
    field: ['p', 'value'],
    enum_member: ['e', 'value'],
    section: ['§', 'module'],
    key: ['k', 'value'],
  };
</script>

<script lang="ts">
  let { kind }: { kind: SymbolKind } = $props();
  const [letter, family] = $derived(GLYPHS[kind]);
</script>

<span role="img" aria-label={kind} data-letter={letter} style:color="var(--kind-{family})"></span>

<style>
  span {
    flex: none;
    width: 16px;
    height: 16px;
    border-radius: var(--radius-small);
    background: color-mix(in srgb, currentColor 13%, transparent);
    font: var(--weight-strong) var(--size-tiny) / 16px var(--font-code);
    text-align: center;
  }

  span::before {
    content: attr(data-letter);
  }
</style>
