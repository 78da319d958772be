<script lang="ts">
  import type { MemoryType } from '../../../main/brain/store/document';
  import FormDialog from '../../components/FormDialog.svelte';
  import Select from '../../components/Select.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { drafts } from '../../shell/drafts';
  import { hrefOf } from '../../shell/route';
  import { router } from '../../shell/router.svelte';
  import { GLOBAL } from './place';
  import { TYPE_OPTIONS } from './words';

  const DRAFT = 'brain:new';
  const TYPES = [{ value: 'inferred', label: 'Infer the type' } as const, ...TYPE_OPTIONS];
  const SCOPES = [
    { value: 'repo', label: 'This repository' },
    { value: 'global', label: 'Every repository' },
  ] as const;

  let { repo, onclose }: { repo: string; onclose: () => void } = $props();

  let text = $state(drafts.read(DRAFT) ?? '');
  let chosen = $state<MemoryType | 'inferred'>('inferred');
  let scope = $state<'repo' | 'global'>('repo');

  async function send() {
    const type = chosen === 'inferred' ? undefined : chosen;
    const { id } = await engine.invoke('remember', { repo_id: repo, text, type, scope });
    drafts.drop(DRAFT);
    router.go(hrefOf('brain', { repo, id }));
  }
</script>

<FormDialog
  label="New memory"
  width={560}
  action="Remember"
  isReady={text.trim() !== ''}
  {send}
  {onclose}
>
  <TextArea
    label="Text"
    placeholder="What should the next agent know? Put symbols in `backticks` to tie it to the code."
    bind:value={text}
    oninput={({ currentTarget }) => drafts.keep(DRAFT, currentTarget.value)}
  />
  {#snippet aside()}
    <Select label="Type" options={TYPES} bind:value={chosen} />
    {#if repo !== GLOBAL}<Select label="Holds in" options={SCOPES} bind:value={scope} />{/if}
  {/snippet}
</FormDialog>
