<!-- @component Asks about the four gates, and commits a memory to the team's. -->
<script lang="ts">
  import type { Entry, Opened } from '../../../../main/notes';
  import type { InputOf, ResultOf } from '../../../../main/engine/operations';
  import Diff from '../../../code/Diff.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import Form from '../../../components/Form.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Select from '../../../components/Select.svelte';
  import TextField from '../../../components/TextField.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { Failure } from '../../../engine/failure';
  import { hrefOf } from '../../../shell/route';
  import { router } from '../../../shell/router.svelte';

  const GATES = [
    { name: 'verified', claim: 'It was seen to be true here, not guessed' },
    { name: 'durable', claim: 'It will still be true next month' },
    { name: 'not_derivable', claim: 'No code, document or commit states it plainly' },
  ] as const;
  const NEW_ENTRY = { value: '', label: 'Add a new entry' };

  let { repo, memory, onclose }: { repo: string; memory: Opened; onclose: () => void } = $props();

  const holds = $state({ verified: false, durable: false, not_derivable: false });
  let minutes = $state<number | null>(null);
  let why = $state('');
  let how = $state('');
  /** Entries that may have this topic already. */
  let candidates = $state.raw<Entry[]>([]);
  let update = $state('');
  let shared = $state.raw<ResultOf<'team_remember'>>();

  const isReady = $derived(Object.values(holds).every(Boolean) && minutes !== null);

  const input = $derived<InputOf<'team_remember'>>({
    repo_id: repo,
    promote: memory.id,
    gate: { ...holds, rediscovery_minutes: minutes ?? 0 },
    why: why.trim() || undefined,
    how_to_apply: how.trim() || undefined,
    update: update || undefined,
    distinct: candidates.length > 0 && update === '',
  });
  let previewed = $state.raw<Pick<ResultOf<'team_remember'>, 'preview'> & { of: unknown }>();
  const preview = $derived(previewed?.of === input ? previewed.preview : undefined);

  /** Commits only what is on the screen. The memory may have changed since that was made. */
  async function send() {
    const of = input;
    try {
      const { preview: now } = await engine.invoke('team_remember', { ...of, dry_run: true });
      if (JSON.stringify(now) !== JSON.stringify(preview)) previewed = { of, preview: now };
      else shared = await engine.invoke('team_remember', of);
    } catch (thrown) {
      const { code, body } = Failure.from(thrown);
      if (code !== 'ambiguous') throw thrown;
      candidates = body.candidates as Entry[];
    }
  }
</script>

<Dialog label="Share with the team" width={640} {onclose}>
  {#if shared}
    {const { path, warnings, commit } = $derived(shared)}
    <Form
      action="Open the entry"
      cancel="Close"
      send={async () => router.go(hrefOf('team', { repo, id: path }))}
      oncancel={onclose}
    >
      <p role="status" tabindex="-1" {@attach (line) => line.focus()}>
        {commit ? 'Committed' : 'Saved'} as <code>{path}</code>. Your team gets it once you push.
      </p>
      {#each warnings as message (message)}<Notice tone="warning" {message} />{/each}
    </Form>
  {:else}
    <Form action={preview ? 'Share and commit' : 'Preview'} {isReady} {send} oncancel={onclose}>
      <p class="muted">This commits a copy to the repository. All four must hold.</p>
      <div>
        {#each GATES as { name, claim } (name)}
          <label><input type="checkbox" bind:checked={holds[name]} /> {claim}</label>
        {/each}
        <label>
          Minutes that it would take to find out again
          <input class="field minutes number" type="number" min="0" bind:value={minutes} />
        </label>
      </div>
      <TextField label="Why" placeholder="Why it is so (optional)" bind:value={why} />
      <TextField label="How to apply" placeholder="How to apply it (optional)" bind:value={how} />
      {#if candidates.length > 0}
        <Notice
          tone="warning"
          message="The team may have this already."
          advice={candidates
            .map(({ name, description }) => `\`${name}\`: ${description}`)
            .join(' ')}
        />
      {/if}
      {#if preview}
        <section class="stack" aria-label="What will be committed">
          {#each preview.files as { path, diff } (path)}
            <div class="framed">
              <p class="path code small">{path}</p>
              <Diff {diff} {path} numbered={false} />
            </div>
          {:else}
            <p class="muted">The team has this already.</p>
          {/each}
        </section>
      {/if}
      {#snippet aside()}
        {#if candidates.length > 0}
          <Select
            label="Entry"
            options={[
              NEW_ENTRY,
              ...candidates.map(({ name }) => ({ value: name, label: `Revise ${name}` })),
            ]}
            bind:value={update}
          />
        {/if}
      {/snippet}
    </Form>
  {/if}
</Dialog>

<style>
  p {
    outline: none;
    overflow-wrap: anywhere;
  }

  section {
    max-height: 40vh;
    overflow-y: auto;
    grid-auto-rows: max-content;
  }

  .path {
    padding: 6px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control-height);
  }

  [type='checkbox'] {
    margin: 0;
    accent-color: var(--accent-solid);
  }

  .minutes {
    width: 72px;
    height: var(--control-height);
    padding: 0 var(--space-2);
  }
</style>
