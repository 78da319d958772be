<!-- @component An agent's initials in its hue. -->
<script lang="ts">
  import { colourOfAgent } from '../../agents/agent-hues';

  let { agent }: { agent: string } = $props();

  const words = $derived(agent.match(/[\p{L}\p{N}]+/gu) ?? [agent]);
  const initials = $derived(
    words
      .slice(0, 2)
      .map(([first]) => first)
      .join(''),
  );
</script>

<span aria-hidden="true" data-initials={initials} style:--hue={colourOfAgent(agent)}></span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 30px;
    height: 30px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--hue) 22%, var(--surface));
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--hue) 60%, var(--surface));
    font-size: var(--size-tiny);
    font-weight: var(--weight-strong);
    line-height: 1;
    text-transform: uppercase;
  }

  span::before {
    content: attr(data-initials);
  }
</style>
