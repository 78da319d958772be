<script lang="ts">
  import SourceLocation from '../code/SourceLocation.svelte';
  import SymbolName from '../code/SymbolName.svelte';
  import Key from '../components/Key.svelte';
  import { fileNameOf } from '../wording';
  import type { Choice } from './choices';
  import type { Hit } from './search';

  interface Props {
    choices: Choice[];
    active: number;
    showRepository: boolean;
    onpoint: (index: number) => void;
    onchoose: (choice: Choice) => void;
  }

  let { choices, active, showRepository, onpoint, onchoose }: Props = $props();

  function placeOf({ repo, symbol, line }: Hit) {
    const place = `${fileNameOf(symbol.file_path)}:${line ?? symbol.start_line}`;
    return showRepository ? `${repo} · ${place}` : place;
  }

  function keepInSight(option: HTMLElement) {
    option.scrollIntoView({ block: 'nearest' });
  }
</script>

<div id="choices" role="listbox" aria-label="Results" tabindex="-1">
  {#each choices as choice, index (index)}
    {#if choice.group !== choices[index - 1]?.group}
      <p class="muted small" aria-hidden="true">{choice.group}</p>
    {/if}
    <button
      id="choice-{index}"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      onpointermove={() => onpoint(index)}
      onclick={() => onchoose(choice)}
      {@attach index === active && keepInSight}
    >
      {#if 'hit' in choice}
        <SymbolName symbol={choice.hit.symbol} />
        <SourceLocation text={placeOf(choice.hit)} />
      {:else}
        <span class="glyph muted"><choice.command.icon size={16} /></span>
        <span class="truncate">{choice.command.title}</span>
        <span class="keys" aria-hidden="true">
          {#each choice.command.keys ?? [] as name (name)}<Key {name} />{/each}
        </span>
      {/if}
    </button>
  {/each}
</div>

<style>
  div {
    padding: 0 var(--space-2) var(--space-2);
    overflow: hidden auto;
    scroll-padding: 40px 0 var(--space-2);
  }

  p {
    padding: 10px var(--space-2) var(--space-1);
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: 30px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    text-align: start;
  }

  [aria-selected='true'] {
    background: var(--accent-wash);
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .glyph {
    display: flex;
  }

  .keys {
    display: flex;
    gap: 3px;
    margin-left: auto;
  }
</style>
