/**
 * How many leading items of each list fit in `room`, given the size of each item. The lists take
 * turns, so that a long one cannot crowd out the others.
 */
export function fairCounts(sizes: readonly (readonly number[])[], room: number): number[] {
  const counts = sizes.map(() => 0);
  const rounds = Math.max(0, ...sizes.map(({ length }) => length));
  let left = room;
  for (let round = 0; round < rounds; round++) {
    for (const [list, items] of sizes.entries()) {
      const size = items[round];
      const hasDroppedOut = counts[list] !== round;
      if (hasDroppedOut || size === undefined || size > left) continue;
      left -= size;
      counts[list] = round + 1;
    }
  }
  return counts;
}

/** The leading lines that fit in `budget` characters, and always the first. */
export function fitting(lines: readonly string[], budget: number): string[] {
  let used = 0;
  const end = lines.findIndex((line) => (used += line.length + 1) > budget);
  return lines.slice(0, end < 0 ? undefined : Math.max(end, 1));
}
