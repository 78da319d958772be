<!-- @component A note that is not the brain's own. It is read here, and changed in its own view. -->
<script lang="ts">
  import { anchorHref } from '../../../code/anchor-links';
  import AnchorList from '../../../code/AnchorList.svelte';
  import ActionBar from '../../../components/ActionBar.svelte';
  import Button from '../../../components/Button.svelte';
  import Markdown from '../../../components/markdown/Markdown.svelte';
  import Skeleton from '../../../components/Skeleton.svelte';
  import { engine } from '../../../engine/engine.svelte';
  import { Query } from '../../../engine/query.svelte';
  import { router } from '../../../shell/router.svelte';
  import { noteHref } from '../note-href';
  import { changesNotes } from '../place';
  import { SOURCES } from '../sources';
  import Frame from './Frame.svelte';

  let { repo, id, onclose }: { repo: string; id: string; onclose: () => void } = $props();

  const query = new Query(
    () => engine.invoke('read_memory', { repo_id: repo, id }),
    (event) => changesNotes(event, repo),
  );
  const note = $derived(query.failure ? undefined : query.data);
  /** Only a file's path says anything to a person. */
  const name = $derived.by(() => {
    if (!note) return '';
    const isFile = note.source === 'team' || note.source === 'document';
    return isFile ? id.replace(/#\w+$/, '') : SOURCES[note.source].one;
  });
  const href = $derived(note && noteHref(repo, note));
</script>

<Frame {name} {query} {onclose}>
  {#if note}
    {const { text = '', anchors, source } = $derived(note)}
    <Markdown
      {text}
      keepsLines={source !== 'document'}
      to={{ code: (name) => anchorHref(repo, anchors, name) }}
    />
    <AnchorList {repo} {anchors} />
  {:else if !query.failure}
    <Skeleton />
  {/if}
  {#snippet actions()}
    {#if note && href}
      <ActionBar>
        <Button onclick={() => router.go(href)}>Open in {SOURCES[note.source].view}</Button>
      </ActionBar>
    {/if}
  {/snippet}
</Frame>
