<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Failure } from '../engine/failure';
  import Button from './Button.svelte';
  import EmptyState from './EmptyState.svelte';

  interface Props {
    failure: Failure;
    retry: () => void;
  }

  let { failure, retry }: Props = $props();
</script>

<EmptyState icon={CircleAlert} title={failure.message} advice={failure.fix} failed>
  <Button onclick={retry}>Try again</Button>
</EmptyState>
