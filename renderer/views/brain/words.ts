import type { Card, Expiry, MemoryType, NoteType } from '../../../main/notes';
import { capitalised, counted } from '../../wording';

const TYPES: MemoryType[] = ['decision', 'pattern', 'preference', 'gotcha', 'discovery'];

export const TYPE_OPTIONS = TYPES.map((value) => ({ value, label: capitalised(value) }));

export function typeName(type: NoteType): string {
  return type === 'wiki' ? 'Article' : capitalised(type.replace('_', ' '));
}

/** A summary without the marks of Markdown, apart from backticks. */
export function plain(summary: string): string {
  return summary
    .replace(
      /(?<![\w)/])\[\[(?![\s"':]|\.{3})(?:[\w-]+::)?(?:[^\]|]*[|/])?([^\]|]*?)(?:\.md)?\]\]/g,
      '$1',
    )
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/(?<=^|[\s"])#{2,6} /g, '')
    .replace(/\*\*(\S[^*]*)\*\*/g, '$1');
}

export function timeLeft({ days_left }: Expiry): string {
  if (days_left <= 0) return 'Expired';
  return days_left < 1 ? 'Last day' : `${counted(Math.round(days_left), 'day')} left`;
}

/** The first reason not to take it at its word. */
export function doubtAbout(
  card: Pick<Card, 'anchors' | 'superseded_by' | 'is_outdated' | 'warning'> & {
    unconfirmed?: unknown;
  },
): string | undefined {
  const has = (wanted: string) => card.anchors.some(({ state }) => state === wanted);
  if (card.superseded_by) return 'Superseded';
  if (has('gone')) return 'Code gone';
  if (has('changed')) return 'Code changed';
  if (card.is_outdated) return 'Sources changed';
  if (card.warning) return 'File problem';
  return card.unconfirmed ? 'Unconfirmed' : undefined;
}
