import { posix } from 'node:path';
import { groupBy } from '../../platform/collections';
import type { FileFacts, SymbolFact } from '../extraction/facts';
import { symbolId } from '../model';
import type { Fate } from './broken-use';

/** One file on the two sides of a change. It has no facts on a side where it is absent. */
export interface FileVersions {
  path: string;
  before?: FileFacts;
  after?: FileFacts;
}

interface Placed {
  path: string;
  symbol: SymbolFact;
  facts: FileFacts;
}

/** How many of the four signs in `likeness` make a new symbol an old one under another name. */
const SIGNS_OF_RENAMING = 3;

/** Says what a change did to each definition. */
export class Fates {
  /** By id. */
  readonly gone = new Map<string, Placed>();
  private readonly added: Map<string, Placed[]>;
  private readonly addedByName: Map<string, Placed[]>;
  private readonly known = new Map<Placed, Fate>();

  constructor(files: readonly FileVersions[]) {
    const added = files.flatMap(({ path, before, after }) => onlyIn(path, after, before));
    this.added = groupBy(added, ({ path }) => path);
    this.addedByName = groupBy(added, ({ symbol }) => symbol.name);
    for (const each of files.flatMap(({ path, before, after }) => onlyIn(path, before, after))) {
      this.gone.set(symbolId(each.path, each.symbol.key), each);
    }
  }

  /** Undefined for a symbol that is still there. */
  of(id: string): Fate | undefined {
    const old = this.gone.get(id);
    if (old && !this.known.has(old)) this.known.set(old, this.trace(old));
    return old && this.known.get(old);
  }

  private trace(old: Placed): Fate {
    const { path, symbol } = old;
    if (symbol.kind === 'module') return this.traceFile(old);
    const namesakes = this.addedByName.get(symbol.name) ?? [];
    const same = namesakes.filter((each) => each.symbol.qualifiedName === symbol.qualifiedName);
    const inPlace = same.find((each) => each.path === path);
    if (inPlace) return { cause: 'signature', now: inPlace.symbol.signature };

    const [best, second] = (this.added.get(path) ?? [])
      .filter((each) => each.symbol.kind === symbol.kind && ownerOf(each) === ownerOf(old))
      .map((each) => ({ name: each.symbol.name, signs: likeness(old, each) }))
      .sort((a, b) => b.signs - a.signs);
    const isRenamed = best && best.signs >= SIGNS_OF_RENAMING && best.signs !== second?.signs;
    const moved = same[0] ?? namesakes.find((each) => each.symbol.signature === symbol.signature);
    if (isRenamed && !same[0]) return { cause: 'renamed', now: best.name };
    if (moved) return { cause: 'moved', now: symbolId(moved.path, moved.symbol.key) };
    return { cause: 'removed', now: null };
  }

  private traceFile({ path, facts }: Placed): Fate {
    const keys = new Set(facts.symbols.slice(1).map(({ key }) => key));
    for (const [other, symbols] of this.added) {
      if (symbols[0]?.symbol.kind !== 'module') continue;
      const shared = symbols.filter(({ symbol }) => keys.has(symbol.key)).length;
      const isNamesake = keys.size === 0 && posix.basename(other) === posix.basename(path);
      if (shared > keys.size / 2 || isNamesake) return { cause: 'moved', now: other };
    }
    return { cause: 'removed', now: null };
  }
}

function onlyIn(path: string, facts?: FileFacts, other?: FileFacts): Placed[] {
  if (!facts?.declarations.length) return [];
  const keys = new Set(other?.symbols.map(({ key }) => key));
  return facts.symbols
    .filter(({ key }) => !keys.has(key))
    .map((symbol) => ({ path, symbol, facts }));
}

function ownerOf({ symbol: { qualifiedName, name } }: Placed): string {
  return qualifiedName.slice(0, -name.length);
}

function likeness(old: Placed, current: Placed): number {
  const signs: ((each: Placed) => unknown)[] = [
    ({ symbol }) => symbol.signature.replace(symbol.name, ''),
    ({ symbol }) => symbol.endLine - symbol.startLine,
    ({ symbol, facts }) => facts.symbols[facts.symbols.indexOf(symbol) - 1]?.key,
    outlineOf,
  ];
  const isInPlace = old.symbol.startLine === current.symbol.startLine;
  return signs.filter((sign, at) => sign(old) === sign(current) || (at === 2 && isInPlace)).length;
}

/** The kinds of the uses in it, and the names of its members. */
function outlineOf({ symbol, facts }: Placed): string {
  const index = facts.symbols.indexOf(symbol);
  const uses = facts.uses.filter((use) => use[2] === index).map(([kind]) => kind);
  const members = facts.symbols.filter(
    (each) => each.parent === index && each.name !== symbol.name,
  );
  return [...uses, ...members.map(({ name }) => name)].join();
}
