import { HUES } from '../map/layout/arrange';

/**
 * A hue for each agent, the same here and on the Map. It comes from the name, so it seldom changes
 * as others come and go, and no two share one while there are hues to spare.
 */
export function agentHues(agentIds: readonly string[]): Map<string, number> {
  const hues = new Map<string, number>();
  const taken = new Set<number>();
  for (const id of agentIds.toSorted()) {
    if (taken.size === HUES) taken.clear();
    let hue = [...id].reduce((sum, letter) => (sum * 7 + letter.charCodeAt(0)) % HUES, 0);
    while (taken.has(hue)) hue = (hue + 1) % HUES;
    taken.add(hue);
    hues.set(id, hue);
  }
  return hues;
}
