import { counted } from '../platform/wording';

const LINES_SHOWN = 8;

/** A heading with the true count, and the first few lines under it. Nothing for no lines. */
export function listed<Item>(
  heading: string,
  items: readonly Item[],
  lineOf: (item: Item) => string = String,
): string[] {
  if (items.length === 0) return [];
  const hidden = items.length - LINES_SHOWN;
  const more = hidden > 0 ? [`and ${counted(hidden, 'other')}`] : [];
  const shown = [...items.slice(0, LINES_SHOWN).map(lineOf), ...more];
  return [`${heading} (${items.length}):`, ...shown.map((line) => `  ${line}`)];
}
