<script lang="ts">
  import Anchor from '@lucide/svelte/icons/anchor';
  import Globe from '@lucide/svelte/icons/globe';
  import Pin from '@lucide/svelte/icons/pin';
  import type { Card } from '../../../main/notes';
  import type { Icon } from '../../components/appearance';
  import Badge from '../../components/Badge.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import Prose from '../../components/Prose.svelte';
  import { router } from '../../shell/router.svelte';
  import { day } from '../../wording';
  import { besideHref, GLOBAL } from './place';
  import { doubtAbout, plain, timeLeft, typeName } from './words';

  const SOON_DAYS = 3;

  let { repo, card, tabindex }: { repo: string; card: Card; tabindex: 0 | -1 } = $props();

  const href = $derived(besideHref(repo, card.id));
  const openId = $derived(router.route.params.id);
  const doubt = $derived(doubtAbout(card));

  /** While a document is open, the keys that move in a list also change which. */
  function follow({ key }: KeyboardEvent) {
    if (openId && /^(Arrow|Page|Home|End)/.test(key)) router.replace(href);
  }
</script>

{#snippet mark(Glyph: Icon, meaning: string, isGood = false)}
  <span class={['mark', { good: isGood }]} role="img" aria-label={meaning} title={meaning}>
    <Glyph size={12} />
  </span>
{/snippet}

<a {href} {tabindex} aria-current={card.id === openId} onkeyup={follow}>
  <span class={['summary', { muted: card.superseded_by }]} dir="auto">
    {#if card.title}
      <span class="title truncate"><Prose text={plain(card.title)} /></span>
      <span class="muted small truncate">
        <Prose text={plain(card.summary.slice(`${card.title}: `.length))} />
      </span>
    {:else}
      <Prose text={plain(card.summary)} />
    {/if}
  </span>
  <span class="about muted small">
    {#if doubt}
      <Badge tone={card.superseded_by ? 'neutral' : 'warning'}>{doubt}</Badge>
    {:else}
      <span class="truncate">{typeName(card.type)}</span>
      {#if card.anchors.length > 0}{@render mark(Anchor, 'Its code is unchanged', true)}{/if}
    {/if}
    {#if card.pinned}{@render mark(Pin, 'Pinned')}{/if}
    {#if card.is_global && repo !== GLOBAL}{@render mark(Globe, 'In the global brain')}{/if}
    <span
      class={['when number truncate', { soon: (card.expiry?.days_left ?? Infinity) < SOON_DAYS }]}
    >
      {#if card.archived}
        {card.archived.was_forgotten ? 'Forgotten' : 'Archived'} {day(card.archived.at)}
      {:else if card.expiry}
        {timeLeft(card.expiry)}
      {:else if card.kind !== 'memory'}
        {day(card.indexed_at)}
      {/if}
    </span>
    {#if card.promotion}
      {const { to, share, goals } = $derived(card.promotion)}
      <span
        class="progress"
        title="To {to}: {goals.map((it) => `${it.count} of ${it.needed} ${it.noun}`).join(', or ')}"
      >
        <ProgressBar label="Toward {to}" {share} />
      </span>
    {/if}
  </span>
</a>

<style>
  a {
    display: grid;
    grid-template: minmax(0, 1fr) 20px / minmax(0, 1fr);
    margin: 0 var(--space-2) 6px;
    padding: var(--space-2) 10px 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow-control);
  }

  a:hover {
    border-color: var(--border-strong);
  }

  a[aria-current='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  .summary {
    display: -webkit-box;
    align-self: start;
    overflow: hidden;
    line-height: 18px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .summary > span {
    display: block;
  }

  .title {
    font-weight: var(--weight-medium);
  }

  .summary :global(code) {
    line-height: 1;
  }

  .about,
  .mark {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .good {
    color: var(--good);
  }

  .when {
    margin-left: auto;
  }

  .soon {
    color: var(--warning);
  }

  .progress {
    flex: none;
    width: 32px;
  }
</style>
