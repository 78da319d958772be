<!-- @component One thing that an agent touches. A symbol opens; a file or glob is only named. -->
<script lang="ts">
  import { symbolHref } from '../../code/symbol-links';
  import { shortName } from './board';

  interface Props {
    repo: string;
    name: string;
    tabindex?: 0 | -1;
  }

  let { repo, name, tabindex }: Props = $props();
  const href = $derived(shortName(name) === name ? undefined : symbolHref(repo, name));
</script>

<a class="quiet-link code truncate" title={name} {href} {tabindex}>{shortName(name)}</a>
