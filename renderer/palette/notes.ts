import BookUser from '@lucide/svelte/icons/book-user';
import Brain from '@lucide/svelte/icons/brain';
import FileText from '@lucide/svelte/icons/file-text';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import SettingsIcon from '@lucide/svelte/icons/settings';
import Sprout from '@lucide/svelte/icons/sprout';
import Undo from '@lucide/svelte/icons/undo-2';
import type { Invoke } from '../../main/engine/operations';
import { hrefOf } from '../shell/route';
import { router } from '../shell/router.svelte';
import { noteHref } from '../views/brain/note-href';
import { GLOBAL } from '../views/brain/place';
import { plain } from '../views/brain/words';
import { PAGES } from '../views/settings/pages';
import { withoutBackticks } from '../wording';
import type { Choice } from './choices';

const MOST_NOTES = 8;
const MOST_SETTINGS = 4;
const SHORTEST_QUERY = 2;
const ICONS = {
  brain: Brain,
  team: BookUser,
  lesson: Sprout,
  pattern: Sprout,
  dead_end: Undo,
  session: MessagesSquare,
  document: FileText,
};

/** A repository that fails gives nothing, so that symbols and commands are still found. */
export async function searchNotes(
  invoke: Invoke,
  repos: string[],
  query: string,
): Promise<Choice[]> {
  if (query.length < SHORTEST_QUERY) return [];
  const lists = (repos.length > 0 ? repos : [GLOBAL]).map(async (repo) => {
    const { results } = await invoke('search_notes', { repo_id: repo, query, limit: MOST_NOTES });
    return results.flatMap((note) => {
      const home = note.id.startsWith(`${GLOBAL}:`) ? GLOBAL : repo;
      const href = noteHref(home, note);
      return href ? { note, href } : [];
    });
  });
  const found = (await Promise.all(lists.map((list) => list.catch(() => [])))).flat();
  found.sort((a, b) => b.note.score - a.note.score);
  // Each repository also finds the global notes.
  const notes = [...new Map(found.map(({ note, href }) => [href, note]))].slice(0, MOST_NOTES);
  return [
    ...notes.map(([href, { source, summary, task }]) => {
      const title = withoutBackticks(plain(task ? `${summary} · ${task}` : summary));
      return {
        group: 'Notes',
        command: { title, icon: ICONS[source], run: () => router.go(href) },
      };
    }),
    ...settingsMatching(query).slice(0, MOST_SETTINGS),
  ];
}

function settingsMatching(query: string): Choice[] {
  return PAGES.flatMap(({ id, title, cards }) =>
    cards
      .flatMap((card) => [card.title, ...card.fields.map(({ label }) => label)])
      .filter((name) => ` ${name.toLowerCase()}`.includes(` ${query.toLowerCase()}`))
      .map((name) => ({
        group: 'Settings',
        command: {
          title: name === title ? name : `${title}: ${name}`,
          icon: SettingsIcon,
          run: () => router.go(hrefOf('settings', { section: id })),
        },
      })),
  );
}
