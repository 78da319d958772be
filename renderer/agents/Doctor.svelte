<script lang="ts">
  import type { Check } from '../../main/agents';
  import Badge from '../components/Badge.svelte';
  import Button from '../components/Button.svelte';
  import Prose from '../components/Prose.svelte';
  import Setting from '../components/Setting.svelte';
  import { engine } from '../engine/engine.svelte';
  import { attempt } from '../shell/toasts.svelte';

  const BADGES = {
    ok: ['good', 'OK'],
    note: ['neutral', 'Note'],
    failed: ['danger', 'Failed'],
  } as const;

  let checks = $state.raw<Check[]>([]);
  let busy = $state(false);

  // What it found holds only for the agents that were connected then.
  $effect(() =>
    engine.on(({ event }) => {
      if (event === 'connections_changed') checks = [];
    }),
  );

  async function check() {
    if (busy) return;
    busy = true;
    await attempt(async () => ({ checks } = await engine.invoke('run_doctor', {})));
    busy = false;
  }
</script>

<Setting label="Doctor" hint="Checks the model, git, the watches and each agent's command.">
  <Button onclick={check}>{busy ? 'Checking…' : 'Check'}</Button>{#snippet below()}
    <ul class="small" aria-label="Checks" aria-live="polite">
      {#each checks as { name, status, message, fix }, index (index)}
        <li>
          <span><Badge tone={BADGES[status][0]}>{BADGES[status][1]}</Badge></span>
          <p><strong>{name}.</strong> {message} <Prose text={fix ?? ''} /></p>
        </li>
      {/each}
    </ul>{/snippet}
</Setting>

<style>
  ul:empty {
    margin-top: calc(-1 * var(--space-2));
  }

  li {
    display: grid;
    grid-template-columns: 56px minmax(0, 1fr);
    margin-top: var(--space-2);
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: var(--weight-strong);
  }
</style>
