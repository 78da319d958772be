import { Flag, hasFlag } from '../../extraction/declaration';
import { acceptsCount, type CallSite } from '../calls/call-site';
import { holdsValue, type Evaluator } from '../evaluator';
import { hasRival } from '../lookup/namesakes';
import { rejects } from '../calls/nominal-overloads';
import { isBypassedByCopy } from '../calls/overloads';
import type { Entity } from '../source-file';
import {
  isClass,
  isKnown,
  isOverload,
  isType,
  type Definition,
  type Unknown,
  type Value,
  type Values,
} from '../value';

/** How many variables a callee is followed through. */
const MAX_HOPS = 8;

/** Decides which symbols one call site should point at. */
export class CallTargets {
  readonly called: { entity: Entity; confirmed: boolean }[] = [];
  /** Symbols that the call only passes through, such as a constant that renames a function. */
  readonly passed: Entity[] = [];
  readonly unresolved: Unknown[] = [];

  constructor(
    private readonly site: CallSite,
    private readonly evaluator: Evaluator,
  ) {
    const found = evaluator.findValue(site.file, site.callee);
    const converts = site.file.language.rules.callsConvert && !site.isConstruction;
    const types = converts ? found.filter(isType) : [];
    if (types.length > 0) this.passed.push(...types.map(({ entity }) => entity));
    else this.follow(found, MAX_HOPS);
    if (this.called.length > 1) this.doubtOtherBuilds();
  }

  /** A namesake that only another platform compiles is a possible target. */
  private doubtOtherBuilds(): void {
    const { path, language } = this.site.file;
    // Which branch of an `#if` is compiled, only the build knows.
    const hasBranches =
      language.rules.linksByInclusion &&
      new Set(this.called.map(({ entity }) => entity.file.facts.symbols[entity.symbol ?? -1]))
        .size > 1;
    const others = this.called.filter(({ entity }) => {
      return (
        hasBranches ||
        language.rules.isBuiltWith?.(path, entity.file.path, this.evaluator.workspace) === false
      );
    });
    for (const target of others) target.confirmed = false;
  }

  private follow(found: Values, hops: number): void {
    const direct: Value[] = [];
    for (const value of found) {
      if (value.kind !== 'definition' || !holdsValue(value.entity)) direct.push(value);
      else if (hops > 0) this.followVariable(value, hops - 1);
    }
    this.reach(this.evaluator.read(direct));
  }

  /**
   * A variable that merely renames something is looked through. One that is a symbol in its own
   * right, such as `const save = debounce(write)`, is what people mean by the callee.
   */
  private followVariable(variable: Definition, hops: number): void {
    const { entity } = variable;
    const renamed = this.renamedBy(entity);
    if (entity.symbol !== undefined) {
      const isOnlyRead = hasFlag(entity, Flag.Getter | Flag.Field);
      if (!isOnlyRead && !renamed?.every(isKnown)) {
        return void this.called.push({ entity, confirmed: true });
      }
      this.passed.push(entity);
    }
    if (renamed) this.follow(renamed, hops);
    else this.reach(this.evaluator.read([variable]));
  }

  private renamedBy(variable: Entity): Values | undefined {
    const { file, values } = variable;
    if (variable.kind !== 'variable' || hasFlag(variable, Flag.Typed) || !values) return undefined;
    const isPath = (id: number): boolean => /^(name|declared|member)$/.test(file.expression(id)[0]);
    if (!values.every(isPath)) return undefined;
    const found = values.flatMap((id) => this.evaluator.findValue(file, id));
    return found.some(isAnonymousOrParameter) ? undefined : found;
  }

  private reach(values: Values): void {
    const callables = this.evaluator.calls.callablesOf(values, this.site);
    const functions = callables.filter((value) => !isClass(value));
    this.addChosen(functions, callables);
    // A function hides a type of its name, as `stat` does `struct stat`.
    const hidesTypes = this.site.file.language.rules.linksByInclusion && callables.some(isOverload);
    for (const value of callables) {
      if (value.kind === 'unknown') this.unresolved.push(value);
      else if (isClass(value) && !hidesTypes) this.construct(value, callables);
    }
  }

  /** Construction targets a constructor only if the class itself defines it. */
  private construct(type: Definition, among: Values): void {
    const { calls, members, hierarchy } = this.evaluator;
    const { file, symbol = -1 } = type.entity;
    // A struct of C# can be built empty, whatever constructors it has.
    const isDefaultValue =
      this.site.arguments.length === 0 &&
      file.language.rules.rootType !== undefined &&
      file.facts.symbols[symbol]?.kind === 'struct';
    const own = calls.constructorsOf(type, this.site).filter((found) => {
      if (found.kind !== 'definition' || found.entity.symbol === undefined) return false;
      const { entity } = found;
      if (isBypassedByCopy(entity, type.entity, this.site, this.evaluator)) return false;
      if (isDefaultValue && !acceptsCount(entity, this.site)) return false;
      const parts = hierarchy.partsOf(type.entity);
      return parts.some((part) => members.declaredBy(part, entity.name).includes(entity));
    });
    this.addChosen(own.length > 0 ? own : [type], among);
  }

  /** Code that compiles then means a namesake that is out of sight, such as a library's. */
  private isMisfit(callee: Definition): boolean {
    const { site, evaluator } = this;
    const { entity } = callee;
    const { rootType, linksByInclusion } = site.file.language.rules;
    if (!isOverload(callee)) return false;
    if (rootType) return entity.receives !== undefined && rejects(callee, site, evaluator);
    const isMethod = linksByInclusion && evaluator.workspace.ownerOf(entity).kind === 'class';
    return isMethod === true && !acceptsCount(entity, site);
  }

  private addChosen(chosen: Values, among: Values): void {
    const { file } = this.site;
    const { rules } = file.language;
    const { linkage, workspace } = this.evaluator;
    const isAmbiguous = rules.overloadsAreSymbols && chosen.filter(isOverload).length > 1;
    const hasVariants = rules.hasOneTarget && new Set(among.filter(isKnown).map(entityOf)).size > 1;
    for (const value of chosen) {
      if (value.kind !== 'definition') continue;
      const { entities, isCertain } = linkage.definitionsOf(value.entity, file);
      const isGuess =
        hasVariants ||
        (isAmbiguous && isOverload(value)) ||
        this.isMisfit(value) ||
        (rules.namesAreUnique && hasRival(value, among, workspace));
      for (const entity of entities) this.called.push({ entity, confirmed: isCertain && !isGuess });
      if (entities.length === 0) this.unresolved.push({ kind: 'unknown', name: value.entity.name });
    }
  }
}

function entityOf(value: Value): Entity | undefined {
  return 'entity' in value ? value.entity : undefined;
}

function isAnonymousOrParameter(value: Value): boolean {
  if (value.kind !== 'definition') return false;
  const { kind, symbol, name } = value.entity;
  return kind === 'parameter' || (name === '' && symbol === undefined);
}
