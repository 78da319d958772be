<script lang="ts">
  import { untrack } from 'svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import TextField from '../../components/TextField.svelte';
  import { engine } from '../../engine/engine.svelte';
  import { FormDraft } from '../../shell/drafts.svelte';
  import type { Step, Subject } from './episodes';

  interface Props {
    subject: Subject;
    episode: Step;
    onclose: () => void;
  }

  let { subject, episode, onclose }: Props = $props();

  const key = untrack(() => `annotation:${episode.episode_id}:${subject.id}`);
  const draft = new FormDraft(key, { reason: untrack(() => episode.reason) ?? '' });
  const { fields } = draft;

  const annotate = () =>
    engine.invoke('annotate_episode', {
      repo_id: subject.repo,
      episode_id: episode.episode_id,
      // A save that left the symbol as it was is annotated as a whole.
      symbol: episode.change && subject.id,
      reason: fields.reason,
    });
</script>

<FormDialog
  label="Annotate this episode"
  action="Save"
  isReady={fields.reason.trim() !== ''}
  {draft}
  send={annotate}
  {onclose}
>
  <p class="muted">Agents read this beside the diff, and are told it if they try the same again.</p>
  <TextField
    label="Reason"
    placeholder="Why it was tried, or why it failed"
    bind:value={fields.reason}
  />
</FormDialog>
