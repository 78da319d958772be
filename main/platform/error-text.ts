import type { ErrorBody } from './errors';
import type { Notice } from './notices';
import { noticeMark } from './provenance';

/** A failure as agents and people read it: the cause, what they may have meant, and the fix. */
export function errorText({
  code,
  message,
  fix,
  window_fix,
  notices = [],
  answers = [],
  ...details
}: ErrorBody): string {
  const answered = answers as { id: string; text: string }[];
  if (Array.isArray(details.candidates)) {
    const isOpen = (each: { id?: string }) => !answered.some(({ id }) => id === each.id);
    details.candidates = details.candidates.filter(isOpen);
  }
  const lists = Object.entries(details).flatMap(([name, items]) =>
    Array.isArray(items) && items.length > 0 ? [headingOf(name), ...items.map(lineOf)] : [],
  );
  return [
    message,
    fix,
    ...(notices as Notice[]).map(({ kind, text }) => `Notice: ${text}${noticeMark(kind)}`),
    ...answered.map(({ id, text }) => `== ${id}\n${text}`),
    ...lists,
  ].join('\n');
}

function headingOf(name: string): string {
  return `${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll('_', ' ')}:`;
}

/** A symbol is shown by its id, which is what the next call needs. */
function lineOf(item: unknown): string {
  if (typeof item !== 'object' || item === null) return `  ${String(item)}`;
  const fields = item as Record<string, string | number | undefined>;
  const { id, kind, start_line } = fields;
  if (id && kind && start_line) return `  ${id} (${kind}, line ${start_line})`;
  const values = Object.values(fields).filter((value) => typeof value !== 'object');
  return `  ${values.join('  ')}`;
}
