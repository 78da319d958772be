<script lang="ts">
  import { untrack } from 'svelte';
  import type { Experience } from '../../../main/notes';
  import FormDialog from '../../components/FormDialog.svelte';
  import Labelled from '../../components/Labelled.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { FormDraft } from '../../shell/drafts.svelte';
  import { optionsOf } from './shelves';

  const OUTCOMES = optionsOf({ success: 'Success', partial: 'Partial', failure: 'Failure' });
  const CONFIDENCES = optionsOf({ low: 'Low', medium: 'Medium', high: 'High' });

  let { experience, onclose }: { experience: Experience; onclose: () => void } = $props();

  const { id, description, outcome, confidence, lessons, tags } = untrack(() => experience);
  const draft = new FormDraft(`experience:${id}`, {
    description,
    outcome,
    confidence,
    lessons: lessons.join('\n'),
    tags: tags.join(', '),
  });
  const { fields } = draft;

  function save() {
    const reworded = draft.isChanged('lessons')
      ? fields.lessons.split('\n').filter((line) => line.trim())
      : undefined;
    return engine.invoke('correct_experience', {
      ...fields,
      id,
      lessons: reworded,
      tags: fields.tags.split(','),
    });
  }
</script>

<FormDialog label="Correct the experience" action="Save" width={600} {draft} send={save} {onclose}>
  <Labelled name="Task"><TextField label="Task" bind:value={fields.description} /></Labelled>
  <Labelled name="Lessons, one on each line">
    <TextArea label="Lessons" bind:value={fields.lessons} />
  </Labelled>
  <Labelled name="Tags, with commas"><TextField label="Tags" bind:value={fields.tags} /></Labelled>
  <Labelled name="Outcome">
    <Segmented boxed label="Outcome" options={OUTCOMES} bind:value={fields.outcome} />
  </Labelled>
  <Labelled name="Confidence">
    <Segmented boxed label="Confidence" options={CONFIDENCES} bind:value={fields.confidence} />
  </Labelled>
</FormDialog>
