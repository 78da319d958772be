<script lang="ts">
  import type { MemoryType } from '../../../main/notes';
  import FormDialog from '../../components/FormDialog.svelte';
  import Select from '../../components/Select.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { FormDraft } from '../../shell/drafts.svelte';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { GLOBAL } from './place';
  import { TYPE_OPTIONS } from './words';

  const TYPES = [{ value: 'inferred', label: 'Infer the type' } as const, ...TYPE_OPTIONS];
  const SCOPES = [
    { value: 'repo', label: 'This repository' },
    { value: 'global', label: 'Every repository' },
  ] as const;

  let { repo, onclose }: { repo: string; onclose: () => void } = $props();

  const draft = new FormDraft('new-memory', {
    text: '',
    chosen: 'inferred' as MemoryType | 'inferred',
    scope: 'repo' as 'repo' | 'global',
  });
  const { fields } = draft;

  async function send() {
    const { text, chosen, scope } = fields;
    const type = chosen === 'inferred' ? undefined : chosen;
    const { id } = await engine.invoke('remember', { repo_id: repo, text, type, scope });
    router.go(hrefOf('brain', { repo, id }));
  }
</script>

<FormDialog
  label="New memory"
  width={560}
  action="Remember"
  isReady={fields.text.trim() !== ''}
  {draft}
  {send}
  {onclose}
>
  <TextArea
    label="Text"
    placeholder="What should the next agent know? Put symbols in `backticks` to tie it to the code."
    bind:value={fields.text}
  />
  {#snippet aside()}
    <Select label="Type" options={TYPES} bind:value={fields.chosen} />
    {#if repo !== GLOBAL}<Select label="Holds in" options={SCOPES} bind:value={fields.scope} />{/if}
  {/snippet}
</FormDialog>
