<script lang="ts">
  import { untrack } from 'svelte';
  import type { Experience } from '../../../main/experience/records/experience';
  import Segmented from '../../components/Segmented.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import Correction from './Correction.svelte';
  import { optionsOf } from './shelves';

  const OUTCOMES = optionsOf({ success: 'Success', partial: 'Partial', failure: 'Failure' });
  const CONFIDENCES = optionsOf({ low: 'Low confidence', medium: 'Medium', high: 'High' });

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

<Correction label="Correct the experience" {save} {onclose}>
  <label>
    <span class="muted small">Task</span><TextField label="Task" bind:value={draft.description} />
  </label>
  <label>
    <span class="muted small">Lessons, one on each line</span>
    <TextArea label="Lessons" bind:value={draft.lessons} />
  </label>
  <label>
    <span class="muted small">Tags, with commas</span><TextField
      label="Tags"
      bind:value={draft.tags}
    />
  </label>
  <Segmented label="Outcome" options={OUTCOMES} bind:value={draft.outcome} />
  <Segmented label="Confidence" options={CONFIDENCES} bind:value={draft.confidence} />
</Correction>
