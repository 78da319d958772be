<!-- @component One entry: its text, the code that it names, and what can be decided about it. -->
<script lang="ts">
  import type { Survey, SurveyedEntry } from '../../../main/team/survey';
  import type { Decision } from '../../../main/team/writing/prune';
  import { anchorHref } from '../../code/anchor-links';
  import AnchorList from '../../code/AnchorList.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Heading from '../../components/Heading.svelte';
  import Markdown from '../../components/markdown/Markdown.svelte';
  import Notice from '../../components/Notice.svelte';
  import Prose from '../../components/Prose.svelte';
  import { hrefOf } from '../../shell/route';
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
    return { href: linked && hrefOf('team', { repo, entry: linked.path }), label: written };
  }

  function decide(action: Decision['action'], into?: string) {
    decisions.set(entry.path, { name: entry.path, action, into });
  }
</script>

<article aria-label={entry.title}>
  <header>
    <p class="line muted small">
      <Badge>{capitalised(entry.type)}</Badge>
      {#if entry.is_old}<Badge tone="warning">Over six months</Badge>{/if}
      <span class="truncate">{entry.path}</span>
    </p>
    <h2 dir="auto"><Prose text={entry.description} /></h2>
  </header>
  {#each survey.findings.filter(({ path }) => path === entry.path) as finding, index (index)}
    <Notice tone="warning" message={finding.code} advice={finding.message} />
  {/each}
  {#each paragraphsOf(entry.body) as { label, text }, index (index)}
    <section>
      {#if label}<Heading title={label} />{/if}
      <Markdown {text} to={{ wikiLink, code: (name) => anchorHref(repo, entry.anchors, name) }} />
    </section>
  {/each}
  <AnchorList {repo} anchors={entry.anchors} />
  {#if twins.length > 0}
    <section>
      <Heading title="Nearly the same" />
      {#each twins as { path, description } (path)}
        <p class="line">
          <a class="truncate" href={hrefOf('team', { repo, entry: path })}>
            <Prose text={description} />
          </a>
          <Button
            disabled={decisions.has(path) || decision !== undefined}
            onclick={() => decide('merge', path)}
          >
            Merge into it
          </Button>
        </p>
      {/each}
    </section>
  {/if}
  <footer class="line">
    <!-- One button that changes its words, so that the focus stays on it. -->
    <Button onclick={() => (decision ? decisions.delete(entry.path) : decide('refresh'))}>
      {decision ? 'Take back' : 'Still true'}
    </Button>
    <Button variant="danger" disabled={decision !== undefined} onclick={() => decide('delete')}>
      Delete
    </Button>
    {#if decision}<Badge tone="accent">{DECIDED[decision.action]}</Badge>{/if}
  </footer>
</article>

<style>
  article,
  section,
  header {
    display: grid;
    grid-template-columns: minmax(0, 72ch);
    align-content: start;
    gap: var(--space-1);
  }

  article {
    gap: var(--space-4);
    padding: var(--space-5);
    overflow: auto;
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: var(--size-heading);
    font-weight: var(--weight-strong);
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  a[href] {
    color: var(--accent);
  }

  footer {
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
