<script lang="ts">
  import Button from '../components/Button.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Logo from '../components/Logo.svelte';
  import Notice from '../components/Notice.svelte';
  import TextField from '../components/TextField.svelte';
  import { hasToken, signIn } from '../engine/sign-in';

  let pasted = $state('');

  function submit(event: SubmitEvent) {
    event.preventDefault();
    signIn(pasted);
  }
</script>

<EmptyState
  icon={Logo}
  title="Sign in to Cairn"
  advice="Open the link that `cairn serve` printed, or paste it here. The token in `server.json`, in Cairn's home, works too."
>
  <form onsubmit={submit}>
    <TextField
      label="Sign-in link or token"
      placeholder="Sign-in link or token"
      type="password"
      bind:value={pasted}
    />
    <Button type="submit" variant="primary" disabled={pasted.trim() === ''}>Sign in</Button>
  </form>
  {#if hasToken()}
    <Notice message="That token was refused." advice="It may belong to another Cairn home." />
  {/if}
</EmptyState>

<style>
  form {
    display: flex;
    gap: var(--space-2);
    width: 100%;
  }
</style>
