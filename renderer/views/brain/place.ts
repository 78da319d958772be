import type { CairnEvent } from '../../../main/platform/events';
import type { Pointer } from '../../../main/notes';
import { hrefOf } from '../../shell/route';
import { router } from '../../shell/router.svelte';

/** In place of a repository's id: the global brain alone. */
export const GLOBAL = 'global';

export const TABS = [
  { value: 'memories', label: 'Memories' },
  { value: 'wiki', label: 'Wiki' },
  { value: 'archive', label: 'Archive' },
  { value: 'context', label: 'Context' },
  { value: 'consolidation', label: 'Consolidation' },
] as const;

/** The archive is no source of `recall`, since agents are told nothing from it. */
export type Source = Pointer['source'] | 'archive';

export type Tab = (typeof TABS)[number]['value'];

/** An address with only an id opens on the tab that lists it. */
export function currentTab(): Tab {
  const { tab, id = '' } = router.route.params;
  const implied = /^(global:)?(wiki|chunks)\//.test(id) ? 'wiki' : 'memories';
  return TABS.find(({ value }) => value === tab)?.value ?? implied;
}

/** Opens a note beside the present tab or search or, without an id, closes it. */
export function besideHref(repo: string, id?: string, from: Source = 'brain'): string {
  const { q, source } = router.route.params;
  const of = from === 'brain' || from === 'archive' ? undefined : from;
  return hrefOf('brain', { repo, tab: currentTab(), q, source, id, of });
}

/** The one search of notes, narrowed to a source. */
export function searchHref(source: Source, repo?: string | null): string {
  return hrefOf('brain', { repo: repo ?? undefined, source });
}

/** Whether an event may change what a repository's brain, or the global one, holds. */
export function changesBrain(event: CairnEvent, repo: string): boolean {
  switch (event.event) {
    case 'memory_changed':
    case 'anchors_changed':
      return (event.repo_id ?? repo) === repo;
    case 'memory_accessed':
      return event.brain === repo || event.brain === GLOBAL;
    default:
      return false;
  }
}

/** The same for notes of any source. */
export function changesNotes(event: CairnEvent, repo: string): boolean {
  const others = ['team_memory_changed', 'lessons_changed', 'session_changed'];
  return changesBrain(event, repo) || others.includes(event.event);
}
