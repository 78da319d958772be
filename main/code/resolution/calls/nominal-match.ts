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
const EXACT = 2;

/** How well a value suits a declared type, where types match by name and by inheritance. */
export function nominalMatchOf(given: Value, wanted: Value, evaluator: Evaluator): number {
  if (given.kind === 'placeholder') {
    if (wanted.kind === 'placeholder' || given.entity.kind === 'parameter') return UNDECIDED;
    const [bound] = evaluator.contentsOf(given.entity);
    if (bound?.kind === 'instance') return nominalMatchOf(bound, wanted, evaluator);
    return bound || !isInstance(wanted) || isRoot(wanted.entity) ? UNDECIDED : UNLIKELY;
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
    return Math.min(nominalMatchOf(given, bound, evaluator), INHERITED);
  }
  const match = instanceMatchOf(given, wanted, evaluator);
  return match < UNDECIDED && converts(given, wanted, evaluator) ? CONVERTED : match;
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
  // A named method may be given its receiver as a first argument, and the prelude counts loosely.
  if (given.name !== '' || isStandard(signature.entity)) return INHERITED;
  const parameters = parametersOf(given);
  const required = parameters.filter((parameter) => !hasFlag(parameter, Flag.Optional)).length;
  const count = signature.entity.parameters?.length ?? 0;
  return count >= required && count <= parameters.length ? INHERITED : MISMATCH;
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
