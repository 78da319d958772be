import { colourOfHue, HUES } from '../components/appearance';

const STORAGE_KEY = 'agent-hues';
const MOST_KEPT = 200;

const hues = new Map<string, number>(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '[]'));

/**
 * An agent's hue in every view. It takes the next one when it is first drawn, and keeps it. A hash
 * of the name would need no storage, but would often give two of a few agents the same.
 */
export function hueOfAgent(agent: string): number {
  let hue = hues.get(agent);
  if (hue === undefined) {
    const latest = [...hues.values()].at(-1) ?? -1;
    hue = (latest + 1) % HUES;
    hues.set(agent, hue);
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...hues].slice(-MOST_KEPT)));
  }
  return hue;
}

export function colourOfAgent(agent: string): string {
  return colourOfHue(hueOfAgent(agent));
}
