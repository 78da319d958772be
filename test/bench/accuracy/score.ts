import type { Position, Site } from './site';

export interface Span {
  name: string;
  file: string;
  start: number;
  end: number;
}

export interface CallEdge extends Position {
  target: Span;
}

/** What one tool found: its symbols, files left out, and the calls that it states as facts. */
export interface CallGraph {
  symbols: Span[];
  calls: CallEdge[];
}

export interface Score {
  /** Sites that the oracle resolves to a function, method or class inside the library. */
  owed: number;
  /** Edges at sites on which the oracle has an opinion, calls out of the library included. */
  judged: number;
  missed: Site[];
  wrong: CallEdge[];
}

const CONSTRUCTOR = /^(constructor|__init__)$/;

export function score(graph: CallGraph, sites: Site[]): Score {
  const symbolsIn = groupBy(graph.symbols, ({ file }) => [file]);
  const sitesAt = groupBy(sites, linesOf);
  const callsAt = groupBy(graph.calls, linesOf);

  /** Building a class may point at the class or at its own constructor. */
  const meaningsOf = (target: Span) => {
    const around = innermost(symbolsIn(target.file), target.start, target);
    return CONSTRUCTOR.test(target.name) ? [target, ...around] : [target];
  };
  const pointsAt = ({ target }: CallEdge, positions: Position[] = []) =>
    positions.some(({ file, line }) => {
      const defined = innermost(symbolsIn(file), line).flatMap(meaningsOf);
      return meaningsOf(target).some((meaning) => defined.includes(meaning));
    });
  const agrees = (call: CallEdge, site: Site) =>
    pointsAt(call, site.targets) || pointsAt(call, site.holders);

  const owed = sites.filter(({ targets }) => targets.length > 0);
  const missed = owed.filter(
    (site) => !linesOf(site).some((line) => callsAt(line).some((call) => agrees(call, site))),
  );

  let judged = 0;
  const wrong = [];
  for (const call of graph.calls) {
    const here = sitesAt(linesOf(call)[0]);
    const isRight = here.some((site) => agrees(call, site));
    // Where a line has several calls, an edge belongs to the one that has its target's name.
    const named = here.filter(({ name }) => meaningsOf(call.target).some((t) => t.name === name));
    const owners = named.length > 0 ? named : here;
    if (!isRight && (owners.length === 0 || !owners.every(hasOpinion))) continue;
    judged++;
    if (!isRight) wrong.push(call);
  }
  return { owed: owed.length, judged, missed, wrong };
}

function hasOpinion({ targets, holders = [], external }: Site) {
  return external || targets.length > 0 || holders.length > 0;
}

function linesOf({ file, line, start = line }: Position & { start?: number }) {
  return [...new Set([line, start])].map((each) => `${file}:${each}`);
}

/** The shortest symbols that hold a line. */
function innermost(symbols: Span[], line: number, except?: Span) {
  const holding = symbols.filter(
    (each) => each !== except && each.start <= line && line <= each.end,
  );
  const shortest = Math.min(...holding.map(({ start, end }) => end - start));
  return holding.filter(({ start, end }) => end - start === shortest);
}

function groupBy<Item>(items: Item[], keysOf: (item: Item) => string[]) {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return (key: string) => groups.get(key) ?? [];
}
