import {
  areTelling,
  LIKE_UNDER_ANOTHER_NAME,
  LIKE_UNDER_SAME_NAME,
  likenessOf,
  wordsIn,
  type Words,
} from '../likeness';
import type { Version } from './outline';

const MOST_COMPARISONS = 2500;

/** For each symbol that is new in an episode, the one that went in it and that it continues. */
export function pairUp(removed: Version[], added: Version[]): Map<Version, Version> {
  const pairing = new Pairing(removed, added);
  if (removed.length > 0 && added.length > 0) pairing.run();
  return pairing.earlier;
}

/** Goes from the surest evidence to the weakest, so that a guess never takes a sure match's place. */
class Pairing {
  readonly earlier = new Map<Version, Version>();
  private readonly taken = new Set<Version>();
  /** What each id has become, for those that are paired. */
  private readonly laterIds = new Map<string, string>();
  private readonly words = new Map<Version, Words>();

  constructor(
    private readonly removed: Version[],
    private readonly added: Version[],
  ) {}

  run(): void {
    const holder = ({ parentId = '' }: Version): string => this.laterIds.get(parentId) ?? parentId;
    const isSymbol = ({ kind }: Version): boolean => kind !== 'module';

    this.byKey((each) => `${each.kind} ${each.qualifiedName} ${each.hash}`);
    this.byKey((each) => isSymbol(each) && `${each.kind} ${holder(each)} ${each.shapeHash}`);
    this.byKey((each) => this.isTelling(each) && each.shapeHash);
    this.byLikeness((each) => isSymbol(each) && each.qualifiedName, LIKE_UNDER_SAME_NAME);
    this.pairHolders();
    this.byKey((each) => isSymbol(each) && `${holder(each)} ${each.name}`);
    this.byLikeness(
      (each) => this.isTelling(each) && `${each.kind} ${holder(each)}`,
      LIKE_UNDER_ANOTHER_NAME,
    );
    this.byLikeness((each) => this.isTelling(each) && each.name, LIKE_UNDER_ANOTHER_NAME);
    this.byKey((each) => isSymbol(each) && `${holder(each)} ${each.name}`);
    // What is inside a renamed class keeps its name and its hash, however short it is.
    this.byKey((each) => `${each.path} ${each.name} ${each.hash}`);
  }

  /** Pairs the symbols that are alone, on each side, in having a key. */
  private byKey(keyOf: (version: Version) => string | false): void {
    for (const [[before, ...others], [after, ...rivals]] of this.groups(keyOf)) {
      if (before && after && others.length + rivals.length === 0) this.pair(before, after);
    }
  }

  private byLikeness(keyOf: (version: Version) => string | false, least: number): void {
    for (const [befores, afters] of this.groups(keyOf)) {
      if (befores.length * afters.length > MOST_COMPARISONS) continue;
      const candidates = befores
        .flatMap((before) => afters.map((after) => ({ before, after })))
        .map((pair) => ({ ...pair, likeness: this.likeness(pair.before, pair.after) }))
        .filter(({ likeness }) => likeness >= least)
        .sort((a, b) => b.likeness - a.likeness);
      for (const { before, after } of candidates) this.pair(before, after);
    }
  }

  /** A file or a class that went is the new one to which most of its members went. */
  private pairHolders(): void {
    const gone = new Map(this.removed.map((version) => [version.id, version]));
    const come = new Map(this.added.map((version) => [version.id, version]));
    const votes = new Map<string, { before: Version; after: Version; count: number }>();
    for (const [member, earlier] of this.earlier) {
      const before = gone.get(earlier.parentId ?? '');
      const after = come.get(member.parentId ?? '');
      if (!before || before.kind !== after?.kind) continue;
      const key = `${before.id}\n${after.id}`;
      votes.set(key, { before, after, count: (votes.get(key)?.count ?? 0) + 1 });
    }
    const ranked = [...votes.values()].sort((a, b) => b.count - a.count);
    for (const { before, after } of ranked) this.pair(before, after);
  }

  private groups(keyOf: (version: Version) => string | false): Iterable<[Version[], Version[]]> {
    const groups = new Map<string, [Version[], Version[]]>();
    for (const version of this.removed) {
      const key = !this.taken.has(version) && keyOf(version);
      if (key === false) continue;
      const group = groups.get(key) ?? [[], []];
      groups.set(key, group);
      group[0].push(version);
    }
    for (const version of groups.size > 0 ? this.added : []) {
      const key = !this.taken.has(version) && keyOf(version);
      if (key !== false) groups.get(key)?.[1].push(version);
    }
    return groups.values();
  }

  private pair(before: Version, after: Version): void {
    if (this.taken.has(before) || this.taken.has(after)) return;
    this.taken.add(before).add(after);
    this.earlier.set(after, before);
    this.laterIds.set(before.id, after.id);
  }

  private isTelling(version: Version): boolean {
    return areTelling(this.wordsOf(version));
  }

  private likeness(first: Version, second: Version): number {
    return likenessOf(this.wordsOf(first), this.wordsOf(second));
  }

  private wordsOf(version: Version): Words {
    const words = this.words.get(version) ?? wordsIn(version.source ?? '');
    this.words.set(version, words);
    return words;
  }
}
