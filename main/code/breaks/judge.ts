import { Flag, hasFlag, isNamespace } from '../extraction/declaration';
import { Protocol } from '../extraction/expression';
import type { Use } from '../extraction/facts';
import { parametersOf, type CallSite } from '../resolution/calls/call-site';
import { Evaluator } from '../resolution/evaluator';
import { isStandard } from '../resolution/prelude';
import type { Entity, SourceFile } from '../resolution/source-file';
import { isClass, isDeclared, isFunction, type Value, type Values } from '../resolution/value';
import type { Workspace } from '../resolution/workspace';
import { accepts, isOtherOverload } from './arguments';
import { symbolOf } from './change';
import { subjectOf } from './spelling';

export type Verdict = Sound | Miss | Misfit | { kind: 'unknown' };

export interface Sound {
  kind: 'sound';
  targets: Entity[];
  /** The functions that its arguments were found to fit. */
  callees: Entity[];
}

/** A look-up that found nothing. */
export interface Miss {
  kind: 'missing';
  /** What was asked for: a module, a name in one, a member of a type, or a bare name. */
  place: 'module' | 'export' | 'member' | 'name';
  name: string;
  /** Where it was asked for, which may be a file that passes an import on. */
  file: SourceFile;
  holders: Values;
  /** Whether all that could supply the name is known. */
  isClosed: boolean;
  /** Whether only a decorator or a metaclass is not. */
  isNearlyClosed?: boolean;
}

export interface Misfit {
  kind: 'misfit';
  /** What the call names, which may be a variable or a class. */
  named: Entity;
  callees: Entity[];
  /** Whether nothing unseen could make the call fit. */
  isClosed: boolean;
}

const UNKNOWN: Verdict = { kind: 'unknown' };
const MAX_HOPS = 12;
/** Every Java object has these, beside any overloads of the project's own. */
export const OBJECT_METHODS =
  /^(equals|hashCode|toString|clone|finalize|getClass|wait|notify|notifyAll)$/;
const CATCH_ALLS = ['__getattr__', '__getattribute__', '__get__', Protocol.Indexed];

/** Says of a use whether it is sound in one state of a checkout. One judge serves one file. */
export class Judge {
  readonly evaluator: Evaluator;

  constructor(workspace: Workspace) {
    this.evaluator = new Evaluator(workspace);
  }

  verdictOn(file: SourceFile, use: Use): Verdict {
    const { evaluator } = this;
    evaluator.beginUse();
    const subject = subjectOf(file, use);
    const miss = this.missIn(file, subject, MAX_HOPS);
    if (miss) return miss;
    const found = evaluator.findValue(file, subject);
    if (!found.some((value) => value.kind === 'definition' || value.kind === 'package')) {
      return UNKNOWN;
    }
    const targets = entitiesIn(found);
    if (use[0] !== 'calls') return { kind: 'sound', targets, callees: [] };
    return this.verdictOnCall(evaluator.calls.siteOf(file, file.expression(use[1])), subject);
  }

  /** Whether every member of the type is declared in the project, where it can be seen. */
  isClosedType(type: Entity, mayBeRewritten = false): boolean {
    const { hierarchy, members } = this.evaluator;
    return hierarchy.lineageOf(type).types.every(({ entity }) => {
      // Go's slices, maps and numbers have no methods.
      if (isStandard(entity) && entity !== type && type.file.language.rules.isStructural)
        return true;
      const isType = /^(class|interface|extension)$/.test(entity.kind) && !isStandard(entity);
      const isOpen = entity.spreads && !entity.file.language.rules.isStructural;
      const isInDoubt = mayBeRewritten ? entity.file.facts.problems.length > 0 : isUnsure(entity);
      if (!isType || isOpen || isInDoubt) return false;
      if (CATCH_ALLS.some((name) => members.declaredBy(entity, name).length > 0)) return false;
      return [...(entity.bases ?? []), ...(entity.spreads ?? [])].every((id) => {
        const bases = this.evaluator.evaluate(entity.file, id);
        return (
          bases.length > 0 && bases.every((base) => base.kind === 'instance' || isMarker(base))
        );
      });
    });
  }

  private missIn(file: SourceFile, id: number, hops: number): Miss | undefined {
    const { evaluator } = this;
    const expression = file.expression(id);
    const found = evaluator.find(file, id);
    if (expression[0] === 'first' && found.some(isModule)) return this.missingDefault(file, id);
    if (hops === 0 || found.some(isDeclared)) return undefined;
    const miss = { kind: 'missing', file, holders: [] } as const;
    switch (expression[0]) {
      case 'module': {
        const isClosed = evaluator.workspace.locate(expression[1], file) === 'unknown';
        return { ...miss, place: 'module', name: expression[1], isClosed };
      }
      case 'declared':
        return this.missBehind([file.entity(expression[1] ?? 0)], hops);
      case 'name': {
        const name = expression[1];
        const scopes = scopesFrom(file.entity(expression[2]));
        const bound = scopes.flatMap((scope) => file.membersNamed(scope, name));
        const own = bound.filter((each) => !hasFlag(each, Flag.ExportOnly));
        if (own.length > 0) return this.missBehind(own, hops);
        if (file.language.rules.globals.has(name)) return undefined;
        const isClosed = scopes.every((scope) => this.isClosedScope(scope, scope.opens));
        return { ...miss, place: 'name', name, isClosed };
      }
      case 'member':
      case 'optional':
      case 'initialized':
      case 'extended':
        return this.missingMember(file, expression[1], expression[2], hops);
      case 'first':
      case 'either':
        return (expression.slice(1) as number[])
          .map((operand) => this.missIn(file, operand, hops - 1))
          .findLast(Boolean);
      case 'present':
      case 'generic':
        return this.missIn(file, expression[1], hops - 1);
      default:
        return undefined;
    }
  }

  private missingMember(
    file: SourceFile,
    receiver: number,
    name: string,
    hops: number,
  ): Miss | undefined {
    const { workspace } = this.evaluator;
    const all = this.receiversAt(file, receiver);
    const holders = all.filter((value) => value.kind === 'package' || isOwn(value));
    if (holders.length === 0) {
      // Only what is imported from a missing module is broken with it. A mended receiver mends the rest.
      const above = this.missIn(file, receiver, hops - 1);
      return above?.place === 'module' && isImport(file, receiver) ? above : undefined;
    }
    const modules = entitiesIn(holders).filter(({ kind }) => isNamespace(kind));
    const passedOn = modules
      .flatMap((module) => workspace.membersNamed(module, name))
      .filter((each) => !hasFlag(each, Flag.Unexported));
    if (passedOn.length > 0) return this.missBehind(passedOn, hops);

    const isExport = modules.length > 0 || holders.some(({ kind }) => kind === 'package');
    const isClosed = all.every(
      (value) =>
        value.kind === 'package' ||
        (isOwn(value) && this.isClosedScope(value.entity, value.entity.spreads)),
    );
    return {
      kind: 'missing',
      place: isExport ? 'export' : 'member',
      name,
      file,
      holders,
      isClosed,
      isNearlyClosed:
        !file.language.checks?.types &&
        all.every((value) => isOwn(value) && this.isClosedType(value.entity, true)),
    };
  }

  /** A callback's parameter stands for itself too, beside the type that a compiler gives it. */
  private receiversAt(file: SourceFile, id: number): Values {
    const values = this.evaluator.evaluate(file, id);
    const typed = values.filter(
      (each) => each.kind !== 'placeholder' || each.entity.kind !== 'parameter',
    );
    if (!file.language.checks?.types || typed.length === 0) return values;
    // A type parameter has the members of its bound.
    return typed.flatMap((each) =>
      each.kind === 'placeholder' && !each.ofClass
        ? this.evaluator.contentsOf(each.entity)
        : [each],
    );
  }

  /** A default import falls back on the whole module, which is right only for CommonJS. */
  private missingDefault(file: SourceFile, id: number): Miss | undefined {
    const wanted = file.expression(file.expression(id)[1] as number);
    if (wanted[0] !== 'optional' || wanted[2] !== 'default') return undefined;
    const holders = this.evaluator.find(file, id);
    if (!holders.every(isModule) || entitiesIn(holders).some(({ spreads }) => spreads)) return;
    return { kind: 'missing', place: 'export', name: 'default', file, holders, isClosed: false };
  }

  /** A name that is imported twice, as a fallback is, misses only if both do. */
  private missBehind(aliases: readonly Entity[], hops: number): Miss | undefined {
    const misses = aliases.map(({ kind, file, values: [id] = [] }) =>
      kind === 'alias' && id !== undefined ? this.missIn(file, id, hops - 1) : undefined,
    );
    return misses.every(Boolean) ? misses[0] : undefined;
  }

  private isClosedScope(scope: Entity, wildcards: number[] = [], hops = MAX_HOPS): boolean {
    if (!isNamespace(scope.kind)) return this.isClosedType(scope);
    if (hops === 0 || isUnsure(scope) || scope.file.membersNamed(scope, '__getattr__').length > 0) {
      return false;
    }
    const isClosed = (value: Value): boolean =>
      value.kind === 'package' ||
      (isOwn(value) && this.isClosedScope(value.entity, value.entity.spreads, hops - 1));
    return wildcards.every((id) => this.evaluator.evaluate(scope.file, id).every(isClosed));
  }

  private verdictOnCall(site: CallSite, subject: number): Verdict {
    const { evaluator } = this;
    const { file } = site;
    const found = evaluator.findValue(file, subject);
    const unchecked: Sound = { kind: 'sound', targets: entitiesIn(found), callees: [] };
    const values = this.plainCallees(found);
    if (values.length === 0 || (file.language.rules.callsConvert && values.some(isClass))) {
      return unchecked;
    }
    const run = values.flatMap((value) =>
      isClass(value) ? evaluator.calls.constructorsOf(value, site) : [value],
    );
    // The overload that the resolver would choose comes first, but any may fit.
    const callees = [...new Set(entitiesIn([...evaluator.calls.callablesOf(run, site), ...run]))];
    const receivers = this.receiversPassed(site, subject);
    if (callees.length === 0 || !run.every(isFunction) || !run.every(isOwn)) return unchecked;

    const counted = callees.filter((callee) => {
      const counts = hasFlag(callee, Flag.TakesReceiver) && !values.some(isClass) ? receivers : [0];
      return counts.some((count) => accepts(callee, site, count));
    });
    const fitting = counted.filter((callee) => !isOtherOverload(callee, site, evaluator));
    if (fitting.length > 0) {
      return {
        ...unchecked,
        targets: values.some(isClass) || !fitting.some(symbolOf) ? unchecked.targets : fitting,
        callees: fitting,
      };
    }
    const isClosed =
      counted.length === 0 &&
      values.every((value) => !isClass(value) || this.buildsItself(value, callees)) &&
      callees.every((callee) => !this.mayFitUnseen(callee, site, subject));
    return { kind: 'misfit', named: unchecked.targets[0] as Entity, callees, isClosed };
  }

  /** The functions and classes that a callee names outright, or nothing if it may be anything else. */
  private plainCallees(found: Values): Values {
    const values = found.flatMap((value) => {
      if (value.kind !== 'definition' || value.entity.kind !== 'variable') return [value];
      const { file, values: held = [] } = value.entity;
      // Where a function in a class gains a receiver, what a variable holds does not say how it is called.
      const isLiteral = held.length === 1 && file.expression(held[0] ?? -1)[0] === 'declared';
      return isLiteral && !file.language.checks?.keywords ? this.evaluator.read([value]) : [value];
    });
    return values.every((value) => isFunction(value) || isClass(value)) ? values : [];
  }

  /** How many of the arguments may stand for the object. */
  private receiversPassed({ file }: CallSite, subject: number): number[] {
    const callee = file.expression(subject);
    if (callee[0] !== 'member') return [0, 1];
    const receivers = this.evaluator.evaluate(file, callee[1]);
    if (file.expression(callee[1])[0] === 'super') return [0];
    if (receivers.every(({ kind }) => kind === 'instance')) return [0];
    // A variable that is given a class may be given an instance of it later.
    return this.evaluator.findValue(file, callee[1]).every(isClass) ? [1] : [0, 1];
  }

  private buildsItself({ entity, role }: Value & { kind: 'definition' }, run: Entity[]): boolean {
    const { workspace, members } = this.evaluator;
    const isOwnConstructor = run.every((each) => workspace.ownerOf(each) === entity);
    const hasHook = members.declaredBy(entity, '__new__').length > 0;
    return isOwnConstructor && !role && !hasHook && !isUnsure(entity);
  }

  private mayFitUnseen(callee: Entity, site: CallSite, subject: number): boolean {
    const { evaluator } = this;
    const { file } = site;
    const { rules, hasObjectLiterals } = file.language;
    const spelled = file.expression(subject);
    const receivers = spelled[0] === 'member' ? this.receiversAt(file, spelled[1]) : [];
    if (
      callee.name === '__new__' ||
      isUnsure(callee) ||
      !receivers.every((each) => each.kind === 'package' || isOwn(each))
    ) {
      return true;
    }
    if (receivers.some((each) => 'role' in each && each.role === 'super')) return true;
    if (rules.overloadsAreSymbols && !site.isConstruction) {
      const types = [evaluator.workspace.ownerOf(callee), ...entitiesIn(receivers)];
      return OBJECT_METHODS.test(callee.name) || !types.every((type) => this.isClosedType(type));
    }
    if (rules.isStructural) {
      // One call may give several arguments, and `Type.Method` takes its receiver as the first.
      const [only = -1, second] = site.arguments;
      const isForwarded = second === undefined && file.expression(only)[0] === 'call';
      return isForwarded || receivers.some(isClass);
    }
    // A parameter may be left out if its type is `void`, which a type parameter can be.
    return parametersOf(callee)
      .slice(site.arguments.length)
      .some((parameter) => {
        if (!hasObjectLiterals || hasFlag(parameter, Flag.Optional | Flag.Rest)) return false;
        const types = evaluator.contentsOf(parameter);
        return types.length === 0 || types.some(({ kind }) => kind === 'placeholder');
      });
  }
}

function entitiesIn(values: Values): Entity[] {
  return values.flatMap((value) => (isOwn(value) ? value.entity : []));
}

function isOwn(value: Value): value is Value & { kind: 'definition' | 'instance' } {
  return (value.kind === 'definition' || value.kind === 'instance') && !isStandard(value.entity);
}

/** These interfaces of Java's have no members. */
function isMarker(base: Value): boolean {
  return (
    base.kind === 'external' && /^(Serializable|Cloneable|RandomAccess)$/.test(base.typeName ?? '')
  );
}

function isModule(value: Value): boolean {
  return value.kind === 'definition' && value.entity.kind === 'module';
}

function isUnsure(entity: Entity): boolean {
  const { facts, entities } = entity.file;
  const flags = entity.flags | (entities[0]?.flags ?? 0);
  return hasFlag({ flags }, Flag.Rewritten) || facts.problems.length > 0;
}

/** Whether an expression is a module, or a name for one. */
function isImport(file: SourceFile, id: number): boolean {
  return /^(module|name|declared|either)$/.test(file.expression(id)[0]);
}

function scopesFrom(scope: Entity): Entity[] {
  return scope.outer === undefined
    ? [scope]
    : [scope, ...scopesFrom(scope.file.entity(scope.outer))];
}
