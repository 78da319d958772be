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
  const targets: Record<string, number> = {
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + pageRows,
    PageUp: current - pageRows,
    Home: 0,
    End: count - 1,
  };
  const target = targets[key];
  return target === undefined ? undefined : Math.max(0, Math.min(count - 1, target));
}
