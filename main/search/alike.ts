import { sumOf, Tally } from '../platform/collections';

/** Among a few items no stem is rare, and none should weigh next to nothing for that. */
const PRIOR_ITEMS = 20;
const MOST_ALIKE = 5;

/**
 * The few items whose stems are most like `wanted`, each with its likeness from 0 to 1: the cosine, in
 * which rarer stems weigh more. One shared stem is chance, and makes no likeness.
 */
export function mostAlike<Item extends { stems: ReadonlySet<string> }>(
  wanted: ReadonlySet<string>,
  items: readonly Item[],
): [Item, number][] {
  const counts = new Tally<string>();
  for (const { stems } of items) for (const stem of stems) counts.add(stem);
  const weightOf = (stem: string): number =>
    Math.log(1 + (items.length + PRIOR_ITEMS) / (counts.get(stem) ?? 1)) ** 2;
  const whole = sumOf(wanted, weightOf);
  return items
    .flatMap((item): [Item, number][] => {
      const shared = [...wanted].filter((stem) => item.stems.has(stem));
      if (shared.length < 2) return [];
      return [[item, sumOf(shared, weightOf) / Math.sqrt(whole * sumOf(item.stems, weightOf))]];
    })
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_ALIKE);
}
