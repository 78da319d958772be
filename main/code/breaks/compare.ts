import { groupBy } from '../../platform/collections';
import type { FileFacts, SymbolFact, Use } from '../extraction/facts';
import { isTestPath, languageOf, languageWithId } from '../languages';
import { symbolId } from '../model';
import { Evaluator } from '../resolution/evaluator';
import { linkHttpSites } from '../resolution/linking/http-sites';
import { readOf } from '../resolution/reads';
import type { SourceFile } from '../resolution/source-file';
import type { Workspace } from '../resolution/workspace';
import type { Breaks, Finding, LostName } from './broken-use';
import { titleOf, type Change, type Problem, type Surroundings } from './change';
import { unfitTypesIn } from './conformance';
import { Fates, type FileVersions } from './fates';
import { Judge, type Misfit, type Miss, type Verdict } from './judge';
import { unfitLiteralsIn } from './literals';
import { lostFit, lostTarget } from './lost-targets';
import { faultOfNewUse } from './new-uses';
import { badOverridesIn } from './overrides';
import { reshapedIn, type Reshaped } from './shapes';
import { bareName, shapeOf, spellingOf } from './spelling';

/** Searching for more names than this takes too long. */
const MAX_LOST_NAMES = 50;

/**
 * Judges each use that a change can reach against the definitions before it and after it. Both
 * states are `current` with some files replaced, so neither needs to be on the disk or in the index.
 * `skipped` names the changed files that could not be read, and `only` the files to judge.
 */
export function compareStates(
  current: Workspace,
  files: readonly FileVersions[],
  skipped: readonly string[],
  around: Surroundings,
  only?: readonly string[],
): Breaks {
  const damaged = files.filter(({ after }) => after?.problems.length).map(({ path }) => path);
  const unchecked = new Set([...skipped, ...damaged]);
  const before = current.fork(new Map(files.map((file) => [file.path, file.before])));
  const after = current.fork(new Map(files.map((file) => [file.path, file.after])));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const names = new Set(files.flatMap((file) => file.after?.symbols.map(({ name }) => name) ?? []));
  const defines = (name: string): boolean =>
    names.has(name) || around.filesDefining(name).some((path) => !byPath.has(path));
  const fates = new Fates(files.filter(({ path }) => !unchecked.has(path)));
  return new Comparison({ before, after, files: byPath, fates, around, defines }, unchecked).run(
    only,
  );
}

class Comparison {
  private readonly findings = new Map<string, Finding>();
  private readonly pending = new Set<string>();
  /** For each changed file, the look-ups whose answers it changes. */
  private staleKeys: Map<string, number[]> | undefined;
  private readonly reshaped: Reshaped[];
  private readonly spellings = new Map<SourceFile, Map<string, Use[]>>();
  private readonly judges = new Map<SourceFile, Judge>();

  constructor(
    private readonly change: Change,
    private readonly unchecked: ReadonlySet<string>,
  ) {
    this.reshaped = [...change.files.values()].flatMap(reshapedIn);
  }

  run(only?: readonly string[]): Breaks {
    const { change, unchecked } = this;
    const formerSites: Breaks['formerSites'] = [];
    for (const path of only ?? this.reached()) {
      if (unchecked.has(path)) continue;
      const file = change.after.source(path);
      if (file) this.check(file);
      const [was, is] = [httpSitesOf(change.before, path), httpSitesOf(change.after, path)];
      if (routingOf(was) !== routingOf(is)) formerSites.push([path, was]);
    }
    return {
      findings: [...this.findings.values()],
      unchecked: [...unchecked],
      pending: [...this.pending],
      lostNames: this.lostNames(),
      formerSites: formerSites.filter(([path]) => !this.mayBeUnread('/', path)),
    };
  }

  private reached(): Set<string> {
    const { around, files } = this.change;
    const readers = around.readersOf([...this.stale.values()].flat());
    const holders = this.reshaped.flatMap(({ path, name }) => around.holdersOf(path, name));
    return new Set([...files.keys(), ...readers, ...this.heirs(), ...holders]);
  }

  private get stale(): Map<string, number[]> {
    if (this.staleKeys) return this.staleKeys;
    const scratch = this.change.before.fork(new Map());
    return (this.staleKeys = new Map(
      Array.from(this.change.files.values(), ({ path, before, after }) => [
        path,
        scratch.update(path, before, after),
      ]),
    ));
  }

  private check(file: SourceFile): void {
    const { change } = this;
    const judge = new Judge(change.after);
    for (const use of file.facts.uses) {
      const verdict = judge.verdictOn(file, use);
      if (verdict.kind !== 'missing' && verdict.kind !== 'misfit') continue;
      const found = this.problemOf(judge, file, use, verdict);
      if (!found || change.around.isExcused(file.path, use[3])) continue;
      const reads = [...readsOf(change.after, file, use)];
      if (found.old) reads.push(...readsOf(change.before, ...found.old));
      const causes = this.causesAmong(new Set(reads));
      if (!found.old) causes.push(file.path);
      // What half a file lacks may be in its other half.
      const isInDoubt =
        [...this.unchecked].some((path) => reads.includes(readOf.file(path))) ||
        (verdict.kind === 'missing' && this.mayBeUnread(bareName(verdict.name), file.path));
      if (isInDoubt) for (const path of causes) this.pending.add(path);
      else this.add(file, file.facts.symbols[use[2]]?.key, use[3], found.problem, causes);
    }
    for (const { symbol, base, problem } of badOverridesIn(change, file)) {
      const causes = [base.file.path, file.path].filter((path) => change.files.has(path));
      const isInDoubt =
        this.unchecked.has(base.file.path) || this.mayBeUnread(base.name, file.path);
      if (isInDoubt) for (const path of causes) this.pending.add(path);
      else this.add(file, symbol.key, this.headLineOf(file, symbol, problem), problem, causes);
    }
    const unfitIn = file.language.rules.isStructural ? unfitTypesIn : unfitLiteralsIn;
    for (const { from, line, parts, problem } of this.reshaped.length > 0
      ? unfitIn(change, file)
      : []) {
      if (change.around.isExcused(file.path, line)) continue;
      // A type's methods may be in other files than the type.
      const causes = this.reshaped.filter(({ name }) =>
        parts.some((part) => titleOf(part).split('.').includes(name)),
      );
      const paths = (causes.length > 0 ? causes : this.reshaped).map(({ path }) => path);
      if (this.mayBeUnread(parts[0].name, file.path))
        for (const path of paths) this.pending.add(path);
      else this.add(file, file.facts.symbols[from]?.key, line, problem, paths);
    }
    this.judges.clear();
  }

  /** A definition starts at its annotations, and only one that says `Override` can be at fault. */
  private headLineOf({ path }: SourceFile, symbol: SymbolFact, { message }: Problem): number {
    const words = [...(message.includes('overrides nothing') ? ['@Override'] : []), symbol.name];
    const lines = words.map((word) => this.change.around.lineWith(path, word, symbol.startLine));
    return Math.min(...lines) <= symbol.endLine ? Math.min(...lines) : symbol.startLine;
  }

  private problemOf(
    judge: Judge,
    file: SourceFile,
    use: Use,
    verdict: Miss | Misfit,
  ): { problem: Problem; old?: [SourceFile, Use] } | undefined {
    const { change } = this;
    const old = change.before.source(file.path);
    const earlier = old ? this.counterpartsOf(file, use, old) : [];
    const verdicts = earlier.map((each) => this.verdictBefore(old as SourceFile, each));
    const [was] = verdicts;
    if (verdicts.some(({ kind }) => kind !== 'sound')) return undefined;
    if (old && earlier[0] && was?.kind === 'sound') {
      const problem =
        verdict.kind === 'missing'
          ? lostTarget(change, file, use, was, verdict)
          : lostFit(change, file, was, verdict);
      if (problem) return { problem, old: [old, earlier[0]] };
      const isSameCall = shapeOf(old, earlier[0]) === shapeOf(file, use);
      if (verdict.kind === 'missing' || isSameCall) return undefined;
    }
    const problem = faultOfNewUse(change, judge, file, use, verdict);
    return problem && !this.wasFaultyElsewhere(file, use) ? { problem } : undefined;
  }

  /** The uses in the old version that are likeliest to be this one. */
  private counterpartsOf(file: SourceFile, use: Use, old: SourceFile): Use[] {
    if (old.facts === file.facts || !this.change.files.has(file.path)) return [use];
    const holder = file.facts.symbols[use[2]]?.key;
    const alike = this.spelledLike(file, use, old);
    const near = alike.filter((each) => old.facts.symbols[each[2]]?.key === holder);
    const pool = near.length > 0 ? near : alike;
    const same = pool.filter((each) => shapeOf(old, each) === shapeOf(file, use));
    return same.length > 0 ? same : pool;
  }

  /** Code that has moved takes its faults along. */
  private wasFaultyElsewhere(file: SourceFile, use: Use): boolean {
    return [...this.change.files.keys()].some((path) => {
      const old = path === file.path ? undefined : this.change.before.source(path);
      return (
        old &&
        this.spelledLike(file, use, old).some((each) => {
          return /^mis/.test(this.verdictBefore(old, each).kind);
        })
      );
    });
  }

  private spelledLike(file: SourceFile, use: Use, old: SourceFile): Use[] {
    let uses = this.spellings.get(old);
    if (!uses)
      this.spellings.set(old, (uses = groupBy(old.facts.uses, (each) => spellingOf(old, each))));
    return uses.get(spellingOf(file, use)) ?? [];
  }

  private verdictBefore(old: SourceFile, use: Use): Verdict {
    let judge = this.judges.get(old);
    if (!judge) this.judges.set(old, (judge = new Judge(this.change.before)));
    const verdict = judge.verdictOn(old, use);
    // A call that only may not have fitted still had its target.
    if (verdict.kind !== 'misfit' || verdict.isClosed) return verdict;
    return { kind: 'sound', targets: [verdict.named], callees: [] };
  }

  /** Whether a word may stand in an unchecked file of the same family of languages as `beside`. */
  private mayBeUnread(word: string, beside: string): boolean {
    const { after, around } = this.change;
    return [...this.unchecked].some(
      (path) =>
        languageOf(path)?.family === languageOf(beside)?.family &&
        (!after.hasFile(path) || around.lineWith(path, word) < Infinity),
    );
  }

  private causesAmong(reads: ReadonlySet<number>): string[] {
    return [...this.stale].flatMap(([path, keys]) =>
      keys.some((key) => reads.has(key)) ? path : [],
    );
  }

  private add(file: SourceFile, key = '', line: number, problem: Problem, found: string[]): void {
    const { path } = file;
    const causes = [...new Set(found.length > 0 ? found : this.change.files.keys())];
    const place = { file_path: path, line, symbol_id: symbolId(path, key) };
    const id = `${path} ${line} ${problem.target}`;
    if (!this.findings.has(id)) this.findings.set(id, { ...place, ...problem, causes });
  }

  /** A member that comes or goes is no news to the look-ups of the types that must implement it. */
  private heirs(): string[] {
    const ownersIn = ({ symbols }: FileFacts, other: FileFacts): string[] => {
      const keys = new Set(other.symbols.map(({ key }) => key));
      const own = symbols.filter(
        ({ key, kind }) => /^(method|field)$/.test(kind) && !keys.has(key),
      );
      return own.flatMap(({ parent }) => symbols[parent]?.key || []);
    };
    return [...this.change.files.values()].flatMap(({ path, before, after }) => {
      if (!before || !after || !languageWithId(after.language)?.checks?.types) return [];
      const owners = new Set([...ownersIn(after, before), ...ownersIn(before, after)]);
      return [...owners].flatMap((key) => this.change.around.heirsOf(path, key));
    });
  }

  private lostNames(): LostName[] {
    const { fates } = this.change;
    const lost: LostName[] = [];
    for (const [id, { path, symbol, facts }] of fates.gone) {
      const holder = facts.symbols[symbol.parent]?.kind;
      const isLocal = holder === undefined || holder === 'function' || holder === 'method';
      // An endpoint, or a listener written in place, has a label that no code spells.
      if (isLocal || symbol.name.includes(' ') || isTestPath(path)) continue;
      const isLost = !this.change.defines(symbol.name) && !this.mayBeUnread(symbol.name, path);
      const fate = isLost && fates.of(id);
      if (fate && lost.push({ path, symbol, ...fate }) === MAX_LOST_NAMES) break;
    }
    return lost;
  }
}

/** All that the verdict on one use depends on. */
function readsOf(state: Workspace, file: SourceFile, use: Use): Set<number> {
  state.reads = new Set();
  new Judge(state).verdictOn(file, use);
  return state.reads;
}

function httpSitesOf(state: Workspace, path: string): Breaks['formerSites'][number][1] {
  const file = state.source(path);
  return file?.facts.http ? linkHttpSites(file, new Evaluator(state)) : [];
}

function routingOf(sites: Breaks['formerSites'][number][1]): string {
  const serving = sites.filter(({ role }) => /^(endpoint|prefix|mount|remount)$/.test(role));
  return JSON.stringify(
    serving.map(({ role, method, path, router, target }) => [
      method,
      path,
      router,
      role !== 'endpoint' && target,
    ]),
  );
}
