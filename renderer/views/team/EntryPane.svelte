<!-- @component One entry: its text, the code that it names, and what can be decided about it. -->
<script lang="ts">
  import type { Decision, Survey, SurveyedEntry } from '../../../main/notes';
  import { anchorHref } from '../../code/anchor-links';
  import AnchorList from '../../code/AnchorList.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Detail from '../../components/Detail.svelte';
  import Heading from '../../components/Heading.svelte';
  import Markdown from '../../components/markdown/Markdown.svelte';
  import Notice from '../../components/Notice.svelte';
  import Part from '../../components/Part.svelte';
  import Prose from '../../components/Prose.svelte';
  import { keyHandler } from '../../shell/keyboard';
  import { hrefOf } from '../../shell/route';
  import { SHORTCUTS } from '../../shell/shortcuts';
  import { capitalised } from '../../wording';
  import { DECIDED, paragraphsOf, twinsOf } from './concerns';

  interface Props {
    repo: string;
    survey: Survey;
    entry: SurveyedEntry;
    decisions: Map<string, Decision>;
  }

  let { repo, survey, entry, decisions }: Props = $props();

  const decision = $derived(decisions.get(entry.path));
  const twins = $derived(twinsOf(entry, survey));

  function wikiLink(written: string) {
    const linked = survey.entries.find(({ name }) => name === written.trim());
    const isBroken = survey.findings.some(({ message }) => message.startsWith(`[[${written}]]`));
    if (!linked && !isBroken) return undefined;
    return { href: linked && hrefOf('team', { repo, id: linked.path }), label: written };
  }

  function decide(action: Decision['action'], into?: string) {
    decisions.set(entry.path, { name: entry.path, action, into });
  }

  const confirm = () => (decision ? decisions.delete(entry.path) : decide('refresh'));
  const remove = () => decision ?? decide('delete');
  const keys = keyHandler(SHORTCUTS.team, { confirm, remove });
</script>

<svelte:window onkeydown={keys} />

<Detail label={entry.title} title={entry.description}>
  {#snippet about()}
    <Badge>{capitalised(entry.type)}</Badge>
    {#if entry.is_old}<Badge tone="warning">Over six months</Badge>{/if}
    <span class="truncate">{entry.path}</span>
  {/snippet}
  {#each survey.findings.filter(({ path }) => path === entry.path) as finding, index (index)}
    <Notice tone="warning" message={finding.code} advice={finding.message} />
  {/each}
  {#each paragraphsOf(entry.body) as { label, text }, index (index)}
    <section class="stack">
      {#if label}<Heading title={label} />{/if}
      <Markdown {text} to={{ wikiLink, code: (name) => anchorHref(repo, entry.anchors, name) }} />
    </section>
  {/each}
  <AnchorList {repo} anchors={entry.anchors} />
  {#if twins.length > 0}
    <Part title="Nearly the same">
      {#each twins as { path, description } (path)}
        <p class="line">
          <a class="text-link truncate" href={hrefOf('team', { repo, id: path })}>
            <Prose text={description} />
          </a>
          <Button
            disabled={decisions.has(path) || decision !== undefined}
            onclick={() => decide('merge', path)}
          >
            Merge into it
          </Button>
        </p>{/each}
    </Part>
  {/if}
  {#snippet actions()}
    <!-- One button that changes its words, so that the focus stays on it. -->
    <Button shortcut={SHORTCUTS.team.confirm} onclick={confirm}>
      {decision ? 'Take back' : 'Still true'}
    </Button>
    <Button
      variant="danger"
      disabled={decision !== undefined}
      shortcut={SHORTCUTS.team.remove}
      onclick={remove}
    >
      Delete
    </Button>
    {#if decision}<Badge tone="accent">{DECIDED[decision.action]}</Badge>{/if}
  {/snippet}
</Detail>

<style>
  section {
    gap: 6px;
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
</style>
