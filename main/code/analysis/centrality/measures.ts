import { createHash } from 'node:crypto';

/** For each node, by its number, the nodes that it links to. */
export type Links = readonly (readonly number[])[];

const DAMPING = 0.85;
const ROUNDS = 40;
/** Betweenness is exact while a search from every node takes fewer steps than this. */
const MAX_STEPS = 40_000_000;
const MIN_SOURCES = 64;

/** Each gives a score for every node. `names` tell the nodes apart in any index. */
export const MEASURES = { pagerank, degree, betweenness };

export type Measure = keyof typeof MEASURES;

/** The scores add up to 1. */
function pagerank(links: Links): Float64Array {
  const count = links.length;
  let ranks = new Float64Array(count).fill(1 / count);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(count);
    let passedOn = 0;
    links.forEach((targets, node) => {
      if (targets.length === 0) return;
      const share = (DAMPING * ranks[node]!) / targets.length;
      for (const target of targets) next[target]! += share;
      passedOn += share * targets.length;
    });
    ranks = next.map((rank) => rank + (1 - passedOn) / count);
  }
  return ranks;
}

/** Links in and out. */
function degree(links: Links): Float64Array {
  const degrees = Float64Array.from(links, (targets) => targets.length);
  for (const targets of links) for (const target of targets) degrees[target]! += 1;
  return degrees;
}

/** How many shortest paths run through each node, by Brandes's method. */
function betweenness(links: Links, names: readonly string[]): Float64Array {
  const scores = new Float64Array(links.length);
  const distances = new Int32Array(links.length).fill(-1);
  const paths = new Float64Array(links.length);
  const reliance = new Float64Array(links.length);
  const { sources, scale } = sampleSources(links, names);

  for (const source of sources) {
    const reached = [source];
    distances[source] = 0;
    paths[source] = 1;
    for (const node of reached) {
      const further = distances[node]! + 1;
      for (const target of links[node]!) {
        if (distances[target] === -1) {
          distances[target] = further;
          reached.push(target);
        }
        if (distances[target] === further) paths[target]! += paths[node]!;
      }
    }
    for (const node of reached.reverse()) {
      for (const target of links[node]!) {
        if (distances[target] !== distances[node]! + 1) continue;
        reliance[node]! += (paths[node]! / paths[target]!) * (1 + reliance[target]!);
      }
      if (node !== source) scores[node]! += reliance[node]! * scale;
    }
    for (const node of reached) {
      distances[node] = -1;
      paths[node] = reliance[node] = 0;
    }
  }
  return scores;
}

/** Chosen by the hash of their names, so that an edit elsewhere leaves the sample alone. */
function sampleSources(
  links: Links,
  names: readonly string[],
): { sources: number[]; scale: number } {
  const all = [...links.keys()].filter((node) => links[node]!.length > 0);
  const steps = links.reduce((sum, targets) => sum + targets.length, all.length);
  const count = Math.max(MIN_SOURCES, Math.floor(MAX_STEPS / steps));
  if (all.length <= count) return { sources: all, scale: 1 };
  const hashes = names.map(hashOf);
  const sources = all.toSorted((a, b) => hashes[a]! - hashes[b]!).slice(0, count);
  return { sources, scale: all.length / count };
}

function hashOf(name: string): number {
  return createHash('sha1').update(name).digest().readUInt32BE();
}
