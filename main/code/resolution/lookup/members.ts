import { Flag, hasFlag, isNamespace } from '../../extraction/declaration';
import type { Evaluator } from '../evaluator';
import type { Ancestor } from './hierarchy';
import { bindExtensions } from '../calls/inference';
import { isStandard } from '../prelude';
import type { Entity, SourceFile } from '../source-file';
import {
  classesOf,
  collect,
  compose,
  EXTERNAL,
  EXTERNAL_MEMBER,
  isDeclared,
  isKnown,
  isOverload,
  NO_VALUES,
  substitute,
  unknownName,
  type Bindings,
  type Definition,
  type Instance,
  type Placeholder,
  type Value,
  type Values,
} from '../value';

type Receiver = Definition | Instance;

/** Finds the members of values. */
export class Members {
  constructor(private readonly evaluator: Evaluator) {}

  /** A member that is nowhere to be found may still exist at run time, so it is unknown. */
  of(receivers: Values, name: string): Values {
    const found = this.seek(receivers, name);
    return found.length > 0 ? found : unknownName(name, true);
  }

  /** Like `of`, in a file whose language may let the project add methods to a library's types. */
  seenFrom(file: SourceFile, receivers: Values, name: string): Values {
    const { addsToLibraries, linksByInclusion } = file.language.rules;
    // A namespace has what this file includes, whichever header gave it its name.
    const seen = linksByInclusion
      ? receivers.map((each) => (each.kind === 'package' ? { ...each, from: file } : each))
      : receivers;
    const found = this.of(seen, name);
    if (!addsToLibraries || found[0] !== EXTERNAL_MEMBER[0]) return found;
    return addsToLibraries(name, this.evaluator.workspace) ? unknownName(name, true) : found;
  }

  /** Only the members that are declared somewhere. */
  present(receivers: Values, name: string): Values {
    return this.seek(receivers, name).filter(isDeclared);
  }

  /** Nothing for a receiver that lacks the member, as one side of a union may. */
  seek(receivers: Values, name: string): Values {
    return collect(receivers, (receiver) => this.ofOne(receiver, name));
  }

  /** Leaves out the values whose `field` is declared to hold other constants than `tag`. */
  tagged(values: Values, field: string, tag: string): Values {
    const fitting = values.filter((value) => {
      const [found] = this.present([value], field);
      if (found?.kind !== 'definition') return true;
      const { file, values: [id = -1] = [] } = found.entity;
      const declared = file.expression(id);
      return declared[0] !== 'literal' || declared[2] === tag;
    });
    return fitting.length > 0 ? fitting : values;
  }

  /** The members that one type declares under a name, itself or through its extensions. */
  declaredBy(type: Entity, name: string): readonly Entity[] {
    const { workspace, hierarchy } = this.evaluator;
    const own = workspace.membersNamed(type, name);
    if (own.length > 0 && !type.file.language.rules.overloadsAreSymbols) return own;
    const extensions = hierarchy.extensionsOf(type, name);
    if (extensions.length === 0) return own;
    return [...own, ...extensions.flatMap((each) => workspace.membersNamed(each, name))];
  }

  private ofOne(receiver: Value, name: string): Values {
    switch (receiver.kind) {
      case 'unknown':
        return unknownName(name, true);
      case 'external':
        if (receiver.library) {
          // A description holds in every module of its library.
          const described = receiver.library.file.membersNamed(receiver.library, name);
          return described.length > 0 ? this.evaluator.expose(described) : [receiver];
        }
        if (receiver.reach === 0) return unknownName(name, true);
        return receiver.reach === 1 ? EXTERNAL_MEMBER : EXTERNAL;
      case 'package':
        return this.evaluator.names.inPackage(receiver, name);
      case 'placeholder':
        return this.ofPlaceholder(receiver, name);
      default:
        return isNamespace(receiver.entity.kind)
          ? this.evaluator.names.exportOf(receiver.entity, name)
          : this.ofType(receiver, name);
    }
  }

  private ofPlaceholder({ entity, ofClass }: Placeholder, name: string): Values {
    const { evaluator } = this;
    if (entity.kind === 'parameter') {
      // A callback's parameter has the type that its caller gives, which is listed beside this.
      const isGiven = entity.values?.some((id) => entity.file.expression(id)[0] === 'parameter');
      return isGiven ? NO_VALUES : unknownName(name, true);
    }
    const bound = evaluator.contentsOf(entity);
    return evaluator.bounded(() => this.of(ofClass ? classesOf(bound) : bound, name));
  }

  private ofType(receiver: Receiver, name: string): Values {
    const { types, parts, hasExternalBase } = this.evaluator.hierarchy.lineageOf(receiver.entity);
    const { rules, constructorNames } = receiver.entity.file.language;
    let found = NO_VALUES;
    let statics: Values | undefined;
    for (const ancestor of receiver.role === 'super' ? types.slice(parts) : types) {
      const named = this.declaredBy(ancestor.entity, name);
      if (named.length === 0) continue;
      const declared = rules.separatesStatics
        ? onSideOf(receiver, named)
        : named.filter((each) => !hasFlag(each, Flag.Explicit));
      if (declared.length === 0) continue;
      const redirect = declared[0]?.kind === 'alias' && declared[0].signature;
      if (redirect) return this.ofType(receiver, redirect);
      if (this.yieldsToInherent(receiver, declared, types)) continue;
      // The prelude has one type for all smart pointers, so a trait of one says little of another.
      if (isStandard(receiver.entity) && !isStandard(ancestor.entity)) {
        const forwarded = this.forwarded(receiver, name);
        if (forwarded.length > 0) return forwarded;
      }
      const fitting = mostFitting(declared, receiver, this.evaluator);
      const exposed = this.evaluator.expose(fitting, this.bindingsFor(receiver, ancestor));
      // A static field does not hide the one that each instance has from a base.
      if (receiver.kind === 'instance' && fitting.every(isStaticField)) {
        statics ??= exposed;
        continue;
      }
      found = [...found, ...exposed];
      // A subtype may add overloads to those that it inherits.
      if (!rules.overloadsAreSymbols || !exposed.some(isOverload)) break;
      if (constructorNames.includes(name)) break;
    }
    if (found.length > 0) return found;
    if (statics) return statics;

    const methods = Object.hasOwn(rules.protocols ?? {}, name) && rules.protocols?.[name];
    if (methods) return this.throughMethods(receiver, methods);
    for (const ancestor of types) {
      const { entity } = ancestor;
      if (!entity.spreads) continue;
      const spread = this.evaluator.names.inAny(entity, entity.spreads, name);
      if (spread.length > 0) return substitute(spread, this.bindingsFor(receiver, ancestor));
    }
    const forwarded = this.forwarded(receiver, name);
    if (forwarded.length > 0) return forwarded;
    if (hasExternalBase) return EXTERNAL_MEMBER;
    return this.isUniversal(name, receiver.entity.file) ? EXTERNAL_MEMBER : NO_VALUES;
  }

  /** A standard type's own method hides one that the project gives it through a trait. */
  private yieldsToInherent(
    receiver: Receiver,
    [first]: readonly Entity[],
    types: Ancestor[],
  ): boolean {
    if (!first || !isStandard(receiver.entity) || isStandard(first)) return false;
    return (
      types.some(
        ({ entity }) =>
          isStandard(entity) && entity.file.membersNamed(entity, first.name).length > 0,
      ) && !first.file.language.rules.overloadsAreSymbols
    );
  }

  /** The member of what a smart pointer points at. */
  private forwarded(receiver: Receiver, name: string): Values {
    const { evaluator } = this;
    const { forwardsTo } = receiver.entity.file.language.rules;
    if (forwardsTo === undefined || name === forwardsTo || receiver.kind !== 'instance')
      return NO_VALUES;
    const pointers = this.present([receiver], forwardsTo);
    if (pointers.length === 0) return NO_VALUES;
    const found = evaluator.bounded(() => this.seek(evaluator.read(pointers), name));
    return found.some(isKnown) ? found : unknownName(name, true);
  }

  /** Whether every object has this member. */
  isUniversal(name: string, from: SourceFile): boolean {
    const { rootType } = from.language.rules;
    if (rootType === undefined) return false;
    return this.present(this.evaluator.names.builtin(rootType, from), name).length > 0;
  }

  private throughMethods(receiver: Receiver, methods: readonly string[]): Values {
    const { evaluator } = this;
    let values: Values = [receiver];
    for (const method of methods) {
      const callees = evaluator.read(this.present(values, method));
      values = evaluator.bounded(() => evaluator.calls.resultWithoutArguments(callees));
    }
    return values.filter(isKnown);
  }

  /** Inside a member, the ancestor's type parameters and its `self` take the receiver's. */
  private bindingsFor(receiver: Receiver, ancestor: Ancestor): Bindings {
    const typeArguments = compose(ancestor.bindings, bindExtensions(receiver, this.evaluator));
    return (placeholder) => {
      if (placeholder === ancestor.entity || placeholder === receiver.entity) {
        const role = receiver.role === 'super' ? 'self' : receiver.role;
        return [{ ...receiver, kind: 'instance', role }];
      }
      let bound: Values | undefined;
      this.evaluator.bounded(() => (bound = typeArguments?.(placeholder)) ?? NO_VALUES);
      return bound;
    };
  }
}

function isStaticField(member: Entity): boolean {
  return hasFlag(member, Flag.Field) && hasFlag(member, Flag.Static);
}

function onSideOf(receiver: Receiver, members: readonly Entity[]): readonly Entity[] {
  const wantsStatic = receiver.kind === 'definition';
  return members.filter(
    (each) => each.kind === 'variable' || hasFlag(each, Flag.Static) === wantsStatic,
  );
}

/** Among namesakes, the static or instance side is chosen, and an annotation beats assignments. */
function mostFitting(
  members: readonly Entity[],
  receiver: Receiver,
  { workspace }: Evaluator,
): readonly Entity[] {
  if (members.length === 1) return members;
  // A type's own method hides those that it has for the sake of an interface, unless a call on an
  // instance can tell them apart by the number of its arguments.
  const { extensionsConform, overloadsAreSymbols } = receiver.entity.file.language.rules;
  if (extensionsConform && !overloadsAreSymbols) {
    const own = keepIfAny(members, (member) => !workspace.ownerOf(member).conforms);
    if (receiver.kind !== 'instance' || own.length === members.length) return own;
    const countOf = (member: Entity): number => member.parameters?.length ?? 0;
    return members.filter(
      (member) => own.includes(member) || own.every((each) => countOf(each) !== countOf(member)),
    );
  }
  if (members.some((member) => hasFlag(member, Flag.Overload))) return members;
  const wantsStatic = receiver.kind === 'definition';
  const sided = keepIfAny(members, (member) => hasFlag(member, Flag.Static) === wantsStatic);
  const defined = keepIfAny(sided, ({ kind }) => kind !== 'variable');
  return keepIfAny(defined, (member) => member.kind !== 'variable' || hasFlag(member, Flag.Typed));
}

function keepIfAny(
  members: readonly Entity[],
  fits: (member: Entity) => boolean,
): readonly Entity[] {
  return members.some(fits) ? members.filter(fits) : members;
}
