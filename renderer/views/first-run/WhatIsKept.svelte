<script lang="ts">
  import Setting from '../../components/Setting.svelte';
  import Switch from '../../components/Switch.svelte';
  import { engine } from '../../engine/engine.svelte';
  import ImportSessions from '../../sessions/ImportSessions.svelte';
  import { attempt } from '../../shell/toasts.svelte';
  import { counted } from '../../wording';

  interface Props {
    settings: { record_sessions: boolean; session_days: number };
    /** Only the sessions of indexed folders are imported. */
    hasFolder: boolean;
  }

  let { settings, hasFolder }: Props = $props();

  const hint = $derived(
    `Kept for ${counted(settings.session_days, 'day')}: prompts, final answers, commands with their outcome, saves and commits. ` +
      'Not kept: credentials, text in `<private>`, and output other than a few lines of a failure. ' +
      'Settings can turn it off for one repository.',
  );

  function record(record_sessions: boolean) {
    void attempt(() => engine.invoke('update_settings', { settings: { record_sessions } }));
  }
</script>

<div class="framed">
  <Setting label="Record sessions" {hint}>
    <Switch label="Record sessions" checked={settings.record_sessions} onchange={record} />
  </Setting>
</div>
<ImportSessions disabled={!hasFolder || !settings.record_sessions} />
