import FolderPlus from '@lucide/svelte/icons/folder-plus';
import Keyboard from '@lucide/svelte/icons/keyboard';
import Pause from '@lucide/svelte/icons/pause';
import Play from '@lucide/svelte/icons/play';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import type { Icon } from '../components/appearance';
import { engine } from '../engine/engine.svelte';
import { reindex } from '../repositories/actions';
import type { EngineStatus } from '../repositories/engine-status.svelte';
import { overlay } from '../shell/overlay.svelte';
import { hrefOf } from '../shell/route';
import { router } from '../shell/router.svelte';
import { SHORTCUTS, GO_KEY, keyName } from '../shell/shortcuts';
import { attempt } from '../shell/toasts.svelte';
import { VIEWS } from '../shell/views';
import { wordsOf } from '../wording';

export interface Command {
  title: string;
  icon: Icon;
  /** The keys that do the same, one after another. */
  keys?: string[];
  run(): void;
}

/** The commands that have a word starting with each word of `text`. */
export function commandsMatching(text: string, status: EngineStatus): Command[] {
  const wanted = wordsOf(text);
  if (wanted.length === 0 && text !== '') return [];
  return allCommands(status).filter(({ title }) => {
    const words = wordsOf(title);
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  });
}

function allCommands({ repositories, paused }: EngineStatus): Command[] {
  const watching = paused ? 'resume_watching' : 'pause_watching';
  return [
    ...VIEWS.map(({ id, title, icon, key }) => {
      const keys = key ? [GO_KEY, key].map((each) => each.toUpperCase()) : [];
      return { title: `Go to ${title}`, icon, keys, run: () => router.go(hrefOf(id)) };
    }),
    {
      title: 'Keyboard shortcuts',
      icon: Keyboard,
      keys: [keyName(SHORTCUTS.anywhere.help)],
      run: () => (overlay.open = 'shortcuts'),
    },
    { title: 'Add a folder', icon: FolderPlus, run: () => (overlay.open = 'add-folder') },
    {
      title: paused ? 'Resume watching' : 'Pause watching',
      icon: paused ? Play : Pause,
      run: () => void attempt(() => engine.invoke(watching, {})),
    },
    ...repositories.map((repository) => {
      const title = `Re-index ${repository.repo_id}`;
      return { title, icon: RefreshCw, run: () => reindex(repository) };
    }),
  ];
}
