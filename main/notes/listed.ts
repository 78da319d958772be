import { counted } from '../platform/wording';

const LINES_SHOWN = 8;

/** A heading with the true count, and the first few lines under it. Nothing for no lines. */
export function listed(heading: string, lines: readonly string[]): string[] {
  if (lines.length === 0) return [];
  const hidden = lines.length - LINES_SHOWN;
  const more = hidden > 0 ? [`and ${counted(hidden, 'other')}`] : [];
  const shown = [...lines.slice(0, LINES_SHOWN), ...more].map((line) => `  ${line}`);
  return [`${heading} (${lines.length}):`, ...shown];
}
