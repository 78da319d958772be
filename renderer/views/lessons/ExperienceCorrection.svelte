<script lang="ts">
  import { untrack } from 'svelte';
  import type { Experience } from '../../../main/experience/records/experience';
  import FormDialog from '../../components/FormDialog.svelte';
  import Labelled from '../../components/Labelled.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { optionsOf } from './shelves';

  const OUTCOMES = optionsOf({ success: 'Success', partial: 'Partial', failure: 'Failure' });
  const CONFIDENCES = optionsOf({ low: 'Low', medium: 'Medium', high: 'High' });

  let { experience, onclose }: { experience: Experience; onclose: () => void } = $props();

  const { id, description, outcome, confidence, lessons, tags } = untrack(() => experience);
  const draft = $state({
    description,
    outcome,
    confidence,
    lessons: lessons.join('\n'),
    tags: tags.join(', '),
  });

  function save() {
    const isReworded = draft.lessons !== lessons.join('\n');
    const reworded = isReworded
      ? draft.lessons.split('\n').filter((line) => line.trim())
      : undefined;
    return engine.invoke('correct_experience', {
      ...draft,
      id,
      lessons: reworded,
      tags: draft.tags.split(','),
    });
  }
</script>

<FormDialog label="Correct the experience" action="Save" width={600} send={save} {onclose}>
  <Labelled name="Task"><TextField label="Task" bind:value={draft.description} /></Labelled>
  <Labelled name="Lessons, one on each line">
    <TextArea label="Lessons" bind:value={draft.lessons} />
  </Labelled>
  <Labelled name="Tags, with commas"><TextField label="Tags" bind:value={draft.tags} /></Labelled>
  <Labelled name="Outcome">
    <Segmented boxed label="Outcome" options={OUTCOMES} bind:value={draft.outcome} />
  </Labelled>
  <Labelled name="Confidence">
    <Segmented boxed label="Confidence" options={CONFIDENCES} bind:value={draft.confidence} />
  </Labelled>
</FormDialog>
