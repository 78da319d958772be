import { SHORTCUTS, shortcutOf } from '../shell/shortcuts';

export interface RowRange {
  first: number;
  /** One past the last row. */
  end: number;
}

export interface Viewport {
  scrollTop: number;
  height: number;
}

/** The rows that a viewport touches, and `margin` more on each side. */
export function visibleRows(
  { scrollTop, height }: Viewport,
  rowHeight: number,
  count: number,
  margin = 0,
): RowRange {
  const clamp = (row: number): number => Math.max(0, Math.min(count, row));
  return {
    first: clamp(Math.floor(scrollTop / rowHeight) - margin),
    end: clamp(Math.ceil((scrollTop + height) / rowHeight) + margin),
  };
}

export function rowsIn({ first, end }: RowRange): number[] {
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** The row that a key moves to, or `undefined` for a key that does not move through a list. */
export function rowAfterKey(
  key: string,
  current: number,
  count: number,
  pageRows: number,
): number | undefined {
  const name = shortcutOf(SHORTCUTS.lists, { key });
  const targets = {
    down: current + 1,
    up: current - 1,
    pageDown: current + pageRows,
    pageUp: current - pageRows,
    first: 0,
    last: count - 1,
  };
  const target = name && targets[name];
  return target === undefined ? undefined : Math.max(0, Math.min(count - 1, target));
}
