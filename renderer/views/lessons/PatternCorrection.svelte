<script lang="ts">
  import { untrack } from 'svelte';
  import type { Pattern } from '../../../main/notes';
  import FormDialog from '../../components/FormDialog.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { FormDraft } from '../../shell/drafts.svelte';
  import { CATEGORY_LABELS, optionsOf } from './shelves';

  const CATEGORIES = optionsOf(CATEGORY_LABELS);

  let { pattern, onclose }: { pattern: Pattern; onclose: () => void } = $props();

  const { id, pattern: text, category } = untrack(() => pattern);
  const draft = new FormDraft(`pattern:${id}`, { pattern: text, category });
  const { fields } = draft;

  const save = () => engine.invoke('correct_pattern', { id, ...fields });
</script>

<FormDialog label="Correct the pattern" action="Save" width={600} {draft} send={save} {onclose}>
  <TextArea label="Pattern" bind:value={fields.pattern} />
  <Segmented boxed label="Category" options={CATEGORIES} bind:value={fields.category} />
</FormDialog>
