import BookUser from '@lucide/svelte/icons/book-user';
import Brain from '@lucide/svelte/icons/brain';
import SettingsIcon from '@lucide/svelte/icons/settings';
import Sprout from '@lucide/svelte/icons/sprout';
import type { Invoke } from '../../main/engine/operations';
import type { Icon } from '../components/appearance';
import { hrefOf } from '../shell/route';
import { router } from '../shell/router.svelte';
import { GLOBAL } from '../views/brain/place';
import { plain } from '../views/brain/words';
import { lessonHref } from '../views/lessons/shelves';
import { PAGES } from '../views/settings/pages';
import { withoutBackticks } from '../wording';
import type { Choice } from './choices';
import { takingTurns } from './search';

/** One kind of remembered thing. Its search must not wait for the model. */
interface NoteSource {
  group: string;
  icon: Icon;
  /** Where it is asked, if not once in each repository. */
  places?: (repos: string[]) => string[];
  find(invoke: Invoke, repo: string, query: string): Promise<{ title: string; href: string }[]>;
}

const NOTES_PER_GROUP = 4;
const SHORTEST_QUERY = 2;

const SOURCES: NoteSource[] = [
  {
    group: 'Memories',
    icon: Brain,
    places: (repos) => [...repos, GLOBAL],
    async find(invoke, repo, query) {
      const input = { repo_id: repo, query, limit: NOTES_PER_GROUP };
      const { results } = await invoke('search_brain', input);
      return results.map(({ id, summary }) => ({
        title: plain(summary),
        href: hrefOf('brain', { repo, id }),
      }));
    },
  },
  {
    group: 'Team memory',
    icon: BookUser,
    async find(invoke, repo, query) {
      const { results } = await invoke('search_team_memory', { repo_id: repo, query });
      return results.map(({ description, path }) => ({
        title: description,
        href: hrefOf('team', { repo, id: path }),
      }));
    },
  },
  {
    group: 'Lessons',
    icon: Sprout,
    places: () => [GLOBAL],
    async find(invoke, _, query) {
      const page = { query, limit: NOTES_PER_GROUP };
      const [patterns, experiences] = await Promise.all([
        invoke('list_patterns', page),
        invoke('list_experiences', page),
      ]);
      return [
        ...patterns.results.map(({ id, pattern }) => ({
          title: pattern,
          href: lessonHref('patterns', id),
        })),
        ...experiences.results.map(({ id, description, lessons }) => ({
          title: [description, ...lessons].join(' · '),
          href: lessonHref('experiences', id),
        })),
      ];
    },
  },
  {
    group: 'Settings',
    icon: SettingsIcon,
    places: () => [GLOBAL],
    async find(_invoke, _repo, query) {
      return PAGES.flatMap(({ id, title, cards }) =>
        cards
          .flatMap((card) => [card.title, ...card.fields.map(({ label }) => label)])
          .filter((name) => ` ${name.toLowerCase()}`.includes(` ${query.toLowerCase()}`))
          .map((name) => ({
            title: name === title ? name : `${title}: ${name}`,
            href: hrefOf('settings', { section: id }),
          })),
      );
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
  const groups = SOURCES.map(async ({ group, icon, places, find }) => {
    const lists = await Promise.all(
      (places?.(repos) ?? repos).map((repo) => find(invoke, repo, query).catch(() => [])),
    );
    return takingTurns(lists)
      .slice(0, NOTES_PER_GROUP)
      .map(({ title, href }) => ({
        group,
        command: { title: withoutBackticks(title), icon, run: () => router.go(href) },
      }));
  });
  return (await Promise.all(groups)).flat();
}
