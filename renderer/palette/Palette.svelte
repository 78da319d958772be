<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { recentSymbols } from '../code/recent-symbols';
  import { symbolHref } from '../code/symbol-links';
  import Dialog from '../components/Dialog.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import ErrorState from '../components/ErrorState.svelte';
  import Key from '../components/Key.svelte';
  import Skeleton from '../components/Skeleton.svelte';
  import { debounced } from '../debounced.svelte';
  import { engine } from '../engine/engine.svelte';
  import { Query } from '../engine/query.svelte';
  import { changesGraph, useEngineStatus } from '../repositories/engine-status.svelte';
  import { useScope } from '../repositories/scope.svelte';
  import { overlay } from '../shell/overlay.svelte';
  import { router } from '../shell/router.svelte';
  import ChoiceList from './ChoiceList.svelte';
  import { arrange, type Choice } from './choices';
  import { commandsMatching } from './commands';
  import { searchNotes } from './notes';
  import Preview from './Preview.svelte';
  import { joinHits, searchCode, searchNames } from './search';
  import SearchMode from './SearchMode.svelte';

  const TYPING_PAUSE_MS = 50;

  const status = useEngineStatus();
  const scope = useScope();
  /** Of two hits that are as good, the one in the repository on show comes first. */
  const repos = $derived([
    ...new Set(scope.current && [scope.current.repo, ...scope.current.repositories]),
  ]);

  let typed = $state('');
  let asked = $state('');
  let position = $state(0);
  /** Enter was pressed ahead of the results, and waits for them. */
  let entered = $state(false);

  const text = $derived(typed.trim());
  const names = new Query(() => searchNames(engine.invoke, repos, asked), changesGraph);
  const code = new Query(() => searchCode(engine.invoke, repos, asked), changesGraph);
  const notes = new Query(() => searchNotes(engine.invoke, repos, asked));
  const recent = recentSymbols();
  const hasNames = $derived(asked === text && !names.pending);
  const settled = $derived(hasNames && !code.pending && !notes.pending && !recent.pending);
  const failure = $derived(names.failure && code.failure);
  const choices = $derived.by(() => {
    const byName = names.failure ? [] : (names.data ?? []);
    const found = joinHits(byName, code.failure ? [] : (code.data?.hits ?? []));
    return arrange(text, found, commandsMatching(text, status), recent.data ?? [], notes.data);
  });
  const active = $derived(Math.min(position, choices.length - 1));
  const chosen = $derived(choices[active]);

  debounced(
    () => text,
    TYPING_PAUSE_MS,
    (next) => (asked = next),
  );

  $effect(() => {
    // What is found in code comes after the names, so it cannot change the choice of one.
    const isCertain = settled || (hasNames && position < (names.data?.length ?? 0));
    if (!entered || !isCertain) return;
    entered = false;
    if (chosen) choose(chosen);
  });

  function close() {
    overlay.open = undefined;
  }

  function choose(choice: Choice) {
    close();
    if ('command' in choice) choice.command.run();
    else router.go(symbolHref(choice.hit.repo, choice.hit.symbol.id, choice.hit.line));
  }

  function startOver() {
    position = 0;
    entered = false;
  }

  function steer(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'Enter') entered = true;
    else if (event.key === 'ArrowDown') position = (active + 1) % (choices.length || 1);
    else if (event.key === 'ArrowUp') position = (active > 0 ? active : choices.length) - 1;
    else return;
    event.preventDefault();
  }
</script>

<Dialog label="Search" width={1040} bare onclose={close}>
  <label>
    <span class="glyph muted"><Search size={16} /></span>
    <input
      role="combobox"
      aria-label="Search symbols, code, memories and commands"
      aria-expanded={choices.length > 0}
      aria-controls="choices"
      aria-activedescendant={chosen && `choice-${active}`}
      placeholder="Search symbols, code, memories and commands"
      autocomplete="off"
      spellcheck="false"
      bind:value={typed}
      oninput={startOver}
      onkeydown={steer}
    />
  </label>

  <div class="results" aria-busy={!settled}>
    {#if chosen}
      <ChoiceList
        {choices}
        {active}
        showRepository={repos.length > 1}
        onpoint={(index) => (position = index)}
        onchoose={choose}
      />
      {#if 'hit' in chosen}<Preview hit={chosen.hit} />{/if}
    {:else if !settled}
      <Skeleton />
    {:else if failure}
      <ErrorState {failure} retry={() => [names, code].forEach((query) => query.refresh())} />
    {:else}
      <EmptyState
        icon={SearchX}
        title="Nothing matches"
        advice={repos.length > 0
          ? 'Try part of a name, a message, or a few words on what the code does.'
          : 'Add a folder, and its symbols and code can be found here.'}
      />
    {/if}
  </div>

  <footer class="muted small">
    <span><Key name="↑" /><Key name="↓" /> Move</span>
    <span><Key name="Enter" /> Open</span>
    <span><Key name="Esc" /> Close</span>
    {#if code.data?.mode}<SearchMode {...code.data.mode} />{/if}
  </footer>
</Dialog>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 48px;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--border-strong);
  }

  .glyph {
    display: flex;
  }

  input {
    flex: 1;
    outline: none;
    font-size: var(--size-heading);
  }

  .results {
    display: grid;
    grid-auto-columns: minmax(0, 11fr);
    grid-auto-flow: column;
    grid-template: minmax(0, 1fr) / minmax(0, 9fr);
    height: min(480px, 76vh - 84px);
  }

  footer,
  footer span {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  footer {
    gap: var(--space-4);
    height: 34px;
    padding: 0 var(--space-4);
    border-top: 1px solid var(--border-strong);
  }
</style>
