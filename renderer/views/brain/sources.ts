import Archive from '@lucide/svelte/icons/archive';
import BookUser from '@lucide/svelte/icons/book-user';
import Brain from '@lucide/svelte/icons/brain';
import FileText from '@lucide/svelte/icons/file-text';
import MessagesSquare from '@lucide/svelte/icons/messages-square';
import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import Sprout from '@lucide/svelte/icons/sprout';
import Undo from '@lucide/svelte/icons/undo-2';
import type { Icon } from '../../components/appearance';
import type { Source } from './place';

/** What one note of each source is called, what all are, and the view that they live in. */
export const SOURCES: Record<Source, { one: string; all: string; icon: Icon; view?: string }> = {
  brain: { one: 'Memory', all: 'Memories', icon: Brain },
  team: { one: 'Team entry', all: 'Team entries', icon: BookUser, view: 'Team' },
  lesson: { one: 'Lesson', all: 'Lessons', icon: NotebookPen, view: 'Lessons' },
  pattern: { one: 'Pattern', all: 'Patterns', icon: Sprout, view: 'Lessons' },
  dead_end: { one: 'Dead end', all: 'Dead ends', icon: Undo, view: 'Replay' },
  document: { one: 'Document', all: 'Documents', icon: FileText },
  session: { one: 'Session', all: 'Sessions', icon: MessagesSquare, view: 'Sessions' },
  archive: { one: 'Archived', all: 'Archive', icon: Archive },
};

export function sourceNamed(name: string | undefined): Source | undefined {
  return (Object.keys(SOURCES) as Source[]).find((source) => source === name);
}
