<script lang="ts">
  import Button from '../components/Button.svelte';
  import Dialog from '../components/Dialog.svelte';
  import Heading from '../components/Heading.svelte';
  import Key from '../components/Key.svelte';
  import { overlay } from './overlay.svelte';
  import type { Shortcuts } from './shortcuts';
  import { SHORTCUTS, GO_KEY, keyName } from './shortcuts';
  import { VIEWS } from './views';

  type Entry = [does: string, keys: string[]];

  function entriesOf(...groups: Shortcuts[]): Entry[] {
    return groups
      .flatMap((group) => Object.values(group))
      .map(({ does, keys, holding }) => {
        return [does, keys.map((key) => keyName({ keys: [key], holding }))];
      });
  }

  const SECTIONS: Record<string, Entry[]> = {
    Anywhere: entriesOf(SHORTCUTS.anywhere, SHORTCUTS.forms),
    'Go to': VIEWS.flatMap(({ title, key }): Entry[] =>
      key ? [[title, [GO_KEY, key].map((each) => each.toUpperCase())]] : [],
    ),
    Lists: entriesOf(SHORTCUTS.lists, SHORTCUTS.columns),
    'Inbox, Sessions, Team and Lessons': entriesOf(SHORTCUTS.items),
    Inbox: entriesOf(SHORTCUTS.inbox),
    Sessions: entriesOf(SHORTCUTS.sessions),
    Replay: entriesOf(SHORTCUTS.replay),
    Map: entriesOf(SHORTCUTS.map),
    Brain: entriesOf(SHORTCUTS.brain, SHORTCUTS.memory),
    Team: entriesOf(SHORTCUTS.team),
    Lessons: entriesOf(SHORTCUTS.lessons),
  };

  const close = () => (overlay.open = undefined);
</script>

<Dialog label="Keyboard shortcuts" width={880} onclose={close}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="scroller" role="group" aria-label="Shortcuts" tabindex="0">
    <div class="columns">
      {#each Object.entries(SECTIONS) as [title, entries] (title)}
        <section>
          <Heading {title} />
          <dl class="small">
            {#each entries as [does, keys] (does)}
              <div class="entry">
                <dt>{does}</dt>
                <dd>
                  {#each keys as name (name)}<Key {name} />{/each}
                </dd>
              </div>
            {/each}
          </dl>
        </section>
      {/each}
    </div>
  </div>
  <footer>
    <p class="muted small">Each choice in the Inbox shows its own key on its button.</p>
    <Button autofocus onclick={close}>Close</Button>
  </footer>
</Dialog>

<style>
  .scroller {
    max-height: calc(80vh - 124px);
    margin: 0 calc(-1 * var(--space-2));
    padding: var(--space-2);
    overflow: hidden auto;
    border-radius: var(--radius);
  }

  .columns {
    columns: 3;
    column-gap: 40px;
  }

  section {
    padding-bottom: var(--space-3);
    break-inside: avoid;
  }

  .entry {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
    min-height: 22px;
    color: var(--text-secondary);
  }

  dd {
    display: flex;
    gap: 3px;
  }

  footer {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
</style>
