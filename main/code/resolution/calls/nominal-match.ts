import { Flag, hasFlag } from '../../extraction/declaration';
import { Protocol } from '../../extraction/expression';
import { parametersOf } from './call-site';
import type { Evaluator } from '../evaluator';
import { isStandard } from '../prelude';
import type { Entity } from '../source-file';
import { isFunction, type External, type Instance, type Value } from '../value';

export const MISMATCH = -1000;
export const UNDECIDED = 0;
/** Possible only through a conversion, or through a base that the prelude leaves out. */
const UNLIKELY = -1;
const CONVERTED = 0.5;
const INHERITED = 1;
export const EXACT = 2;
/** Type arguments only break a tie between types that fit equally well. */
const ARGUMENT_WEIGHT = 0.001;
const MAX_NESTING = 3;

/** How well a value suits a declared type, where types match by name and by inheritance. */
export function nominalMatchOf(
  given: Value,
  wanted: Value,
  evaluator: Evaluator,
  depth = 0,
): number {
  if (given.kind === 'placeholder') {
    if (wanted.kind === 'placeholder' || given.entity.kind === 'parameter') return UNDECIDED;
    const [bound] = evaluator.contentsOf(given.entity);
    if (bound?.kind === 'instance') return nominalMatchOf(bound, wanted, evaluator, depth);
    if (!isInstance(wanted) || isRoot(wanted.entity)) return UNDECIDED;
    // Only the first bound is recorded, and an interface may follow it.
    const isOwnClass = wanted.entity.kind === 'class' && !isStandard(wanted.entity);
    return !bound || (bound.kind === 'external' && isOwnClass) ? UNLIKELY : UNDECIDED;
  }
  if (isFunction(given)) return functionMatchOf(given.entity, wanted, evaluator);
  if (isInstance(wanted) && isRoot(wanted.entity)) {
    return isInstance(given) && given.entity === wanted.entity ? EXACT : UNDECIDED;
  }
  if (given.kind === 'external') return externalMatchOf(given, wanted);
  if (!isInstance(given)) return UNDECIDED;
  if (wanted.kind === 'placeholder') {
    const [bound] = evaluator.contentsOf(wanted.entity);
    if (bound?.kind !== 'instance') return UNDECIDED;
    return Math.min(nominalMatchOf(given, bound, evaluator, depth), INHERITED);
  }
  const match = instanceMatchOf(given, wanted, evaluator);
  if (match < UNDECIDED) return converts(given, wanted, evaluator) ? CONVERTED : match;
  if (match === UNDECIDED || !isInstance(wanted) || depth === MAX_NESTING) return match;
  const fits = typeArgumentMatchesOf(given, wanted, evaluator, depth + 1);
  if (fits.some((fit) => fit < UNDECIDED)) return UNLIKELY;
  return fits.reduce((sum, fit) => sum + fit * ARGUMENT_WEIGHT, match);
}

/** Variance is not recorded, so a type argument may be the wider or the narrower of the two. */
function typeArgumentMatchesOf(
  given: Instance,
  wanted: Instance,
  evaluator: Evaluator,
  depth: number,
): number[] {
  if (!wanted.bindings || !wanted.entity.file.language.rules.keepsTypeArguments) return [];
  const view = evaluator.hierarchy.viewAs(given, wanted.entity);
  return evaluator.typeParametersOf(wanted.entity).map((parameter) => {
    const [own, ...others] = view?.bindings?.(parameter) ?? [];
    const [other] = wanted.bindings?.(parameter) ?? [];
    if (!own || !other || others.length > 0) return UNDECIDED;
    const fit = nominalMatchOf(own, other, evaluator, depth);
    if (fit >= UNDECIDED || !isInstance(own)) return fit;
    return Math.min(nominalMatchOf(other, own, evaluator, depth), UNDECIDED);
  });
}

/** Whether either type declares an implicit conversion from the one to the other. */
function converts(given: Instance, wanted: Value, evaluator: Evaluator): boolean {
  if (!isInstance(wanted)) return false;
  const isOf = (type: Entity, holder?: Entity): boolean =>
    holder !== undefined &&
    evaluator.contentsOf(holder).some((each) => isInstance(each) && each.entity === type);
  return [given, wanted]
    .flatMap(({ entity }) => evaluator.workspace.membersNamed(entity, Protocol.Converted))
    .some(
      (conversion) =>
        isOf(wanted.entity, conversion) && isOf(given.entity, parametersOf(conversion)[0]),
    );
}

export function isRoot(entity: Entity): boolean {
  return isStandard(entity) && entity.name === entity.file.language.rules.rootType;
}

function instanceMatchOf(given: Instance, wanted: Value, { hierarchy }: Evaluator): number {
  const { types, hasExternalBase } = hierarchy.lineageOf(given.entity);
  if (isFunction(wanted)) return given.entity.kind === 'class' ? UNLIKELY : UNDECIDED;
  if (wanted.kind === 'external') {
    if (isStandard(given.entity)) return UNLIKELY;
    return hasExternalBase ? UNDECIDED : MISMATCH;
  }
  if (!isInstance(wanted)) return UNDECIDED;
  if (given.entity === wanted.entity) return EXACT;
  // Each tuple is a class of its own, without a name.
  if (given.entity.name === '' && wanted.entity.name === '') return INHERITED;
  if (types.some(({ entity }) => entity === wanted.entity)) {
    // The more a base inherits itself, the more specific it is.
    return INHERITED + hierarchy.lineageOf(wanted.entity).types.length / 100;
  }
  const mayInherit = hasExternalBase && !isStandard(given.entity) && isOpenToOthers(wanted.entity);
  return mayInherit ? UNDECIDED : MISMATCH;
}

function externalMatchOf({ typeName }: External, wanted: Value): number {
  if (typeName === undefined) return UNDECIDED;
  if (wanted.kind === 'external') return wanted.typeName === typeName ? EXACT : UNDECIDED;
  return isInstance(wanted) && !isOpenToOthers(wanted.entity) ? MISMATCH : UNDECIDED;
}

function functionMatchOf(given: Entity, wanted: Value, evaluator: Evaluator): number {
  const [signature] = isInstance(wanted)
    ? evaluator.members.present([wanted], Protocol.Called)
    : [wanted];
  if (!signature)
    return isInstance(wanted) && wanted.entity.kind === 'class' ? UNLIKELY : UNDECIDED;
  if (!isFunction(signature)) return UNDECIDED;
  // A named method may be given its receiver as a first argument, and a prelude's callbacks count loosely.
  if (given.name !== '' || (isStandard(signature.entity) && !isInstance(wanted))) return INHERITED;
  const parameters = parametersOf(given);
  const required = parameters.filter((parameter) => !hasFlag(parameter, Flag.Optional)).length;
  const count = signature.entity.parameters?.length ?? 0;
  if (count < required || count > parameters.length) return MISMATCH;
  const isDropped = hasFlag(given, Flag.Typed) && givesNothing(signature.entity);
  return isDropped || (givesNothing(given) && !givesNothing(signature.entity))
    ? CONVERTED
    : INHERITED;
}

/** Read from the source alone, since a lambda's result may depend on the overload that is chosen. */
function givesNothing({ file, values = [] }: Entity): boolean {
  return values.every((id) => file.expression(id)[0] === 'nothing');
}

/** A library's type can be one of the standard containers, but never a string or the project's. */
function isOpenToOthers(type: Entity): boolean {
  return isStandard(type) && type.typeParameters !== undefined;
}

function isInstance(value: Value): value is Instance {
  return value.kind === 'instance';
}

export function acceptsAnything(type: Value, evaluator: Evaluator): boolean {
  if (type.kind === 'instance') return isRoot(type.entity);
  if (type.kind !== 'placeholder') return false;
  const bounds = evaluator.contentsOf(type.entity);
  return bounds.every((bound) => bound.kind === 'instance' && isRoot(bound.entity));
}
