import BookUser from '@lucide/svelte/icons/book-user';
import type { Invoke } from '../../main/engine/operations';
import type { Icon } from '../components/appearance';
import { hrefOf } from '../shell/route';
import { router } from '../shell/router.svelte';
import type { Choice } from './choices';

/** One kind of remembered thing. Its search must not wait for the model. */
interface NoteSource {
  group: string;
  icon: Icon;
  find(invoke: Invoke, repo: string, query: string): Promise<{ title: string; href: string }[]>;
}

const NOTES_PER_GROUP = 4;
const SHORTEST_QUERY = 2;

const SOURCES: NoteSource[] = [
  {
    group: 'Team memory',
    icon: BookUser,
    async find(invoke, repo, query) {
      const { results } = await invoke('search_team_memory', { repo_id: repo, query });
      return results.map(({ description, path }) => ({
        title: description,
        href: hrefOf('team', { repo, entry: path }),
      }));
    },
  },
];

/** A source that fails gives nothing, so that symbols and commands are still found. */
export async function searchNotes(
  invoke: Invoke,
  repos: string[],
  query: string,
): Promise<Choice[]> {
  if (query.length < SHORTEST_QUERY) return [];
  const groups = SOURCES.map(async ({ group, icon, find }) => {
    const lists = await Promise.all(repos.map((repo) => find(invoke, repo, query).catch(() => [])));
    return lists
      .flat()
      .slice(0, NOTES_PER_GROUP)
      .map(({ title, href }) => ({
        group,
        command: { title: title.replaceAll('`', ''), icon, run: () => router.go(href) },
      }));
  });
  return (await Promise.all(groups)).flat();
}
