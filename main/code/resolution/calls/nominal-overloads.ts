import { Flag, hasFlag } from '../../extraction/declaration';
import { BY_REFERENCE } from '../../extraction/expression';
import { acceptsCount, parameterFor, parametersOf, type CallSite } from './call-site';
import type { Evaluator } from '../evaluator';
import { acceptsAnything, MISMATCH, nominalMatchOf, UNDECIDED } from './nominal-match';
import type { Entity } from '../source-file';
import type { Definition, Value, Values } from '../value';

/** Where all else is equal, a fixed list of parameters wins, and then the fewest defaults. */
const REST_PENALTY = 0.005;
const DEFAULT_PENALTY = 0.0001;

/**
 * The overloads that suit the arguments best. A rival stays beside them while it could still win,
 * because it wants another type for an argument of which nothing is known.
 */
export function bestByTypes(
  overloads: Definition[],
  site: CallSite,
  evaluator: Evaluator,
): Definition[] {
  const given = site.arguments.map((id) => {
    // A lambda's parameter stands for itself as well as for the type that it is given.
    const values = evaluator.evaluate(site.file, id);
    return values.filter(
      (value) => value.kind !== 'placeholder' || value.entity.kind !== 'parameter',
    );
  });
  let candidates = overloads.map((overload) => {
    const wanted = site.arguments.map((id, position) => {
      const parameter = parameterFor(overload.entity, site, position);
      const isSpread = site.file.expression(id)[0] === 'spread';
      if (!parameter || (isSpread && !hasFlag(parameter, Flag.Rest))) return undefined;
      if (isByReference(site, id) !== hasFlag(parameter, Flag.ByReference)) return undefined;
      return evaluator.contentsOf(parameter);
    });
    const fits = given.map((values, position) => fitOf(values, wanted[position], evaluator));
    const score = fits.reduce((sum, fit) => sum + fit, -penaltyOf(overload.entity, site));
    return { overload, wanted, fits, score };
  });
  if (site.file.language.triesFixedArityFirst) {
    // An array in the last place is passed as it is, so that an open list counts as a fixed one.
    const mayBeArray = given
      .at(-1)
      ?.some(
        (value) =>
          value.kind === 'unknown' || (value.kind === 'instance' && value.entity.name === 'Array'),
      );
    const fixed = candidates.filter(
      ({ overload: { entity } }) =>
        !isOpen(entity) || (mayBeArray && entity.parameters?.length === given.length),
    );
    const open = candidates.filter((each) => !fixed.includes(each));
    // Where an open list wants the same type, the argument fits both or neither.
    const isMet = (types: Values = [], at: number): boolean =>
      types.every((type) => acceptsAnything(type, evaluator)) ||
      open.every(({ wanted }) => isSameType(wanted[at]?.[0], types[0]));
    const isSure = fixed.some(
      ({ overload, fits, wanted }) =>
        !isOpen(overload.entity) &&
        fits.every((fit, at) => fit > UNDECIDED || (fit === UNDECIDED && isMet(wanted[at], at))),
    );
    if (isSure) candidates = fixed;
  }
  const best = candidates.reduce((a, b) => (b.score > a.score ? b : a));
  const isUnknown = (position: number): boolean =>
    given[position]?.some(({ kind }) => kind === 'unknown') === true;

  return candidates
    .filter(({ score, fits, wanted }) => {
      if (score === best.score) return true;
      if (fits.some((fit) => fit < UNDECIDED)) return false;
      return wanted.some(
        (types, at) => isUnknown(at) && !isSameType(types?.[0], best.wanted[at]?.[0]),
      );
    })
    .map(({ overload }) => overload);
}

function isByReference({ file }: CallSite, id: number): boolean {
  const outer = file.expression(id);
  const argument = outer[0] === 'named' ? file.expression(outer[1]) : outer;
  return argument[0] === 'literal' && argument[2] === BY_REFERENCE;
}

/** Whether the callee cannot take these arguments, by their number or by a type that is known. */
export function rejects({ entity }: Definition, site: CallSite, evaluator: Evaluator): boolean {
  if (!acceptsCount(entity, site)) return true;
  return site.arguments.some((id, position) => {
    const parameter = parameterFor(entity, site, position);
    const given = evaluator.evaluate(site.file, id);
    if (!parameter || given.length !== 1 || given[0]?.kind !== 'instance') return false;
    return fitOf(given, evaluator.contentsOf(parameter), evaluator) === MISMATCH;
  });
}

function fitOf(given: Values, wanted: Values | undefined, evaluator: Evaluator): number {
  if (!wanted) return MISMATCH;
  if (given.length === 0 || wanted.length === 0) return UNDECIDED;
  const fits = given.map((value) => {
    return Math.max(...wanted.map((type) => nominalMatchOf(value, type, evaluator)));
  });
  return Math.min(...fits);
}

function penaltyOf(callee: Entity, site: CallSite): number {
  const parameters = parametersOf(callee);
  const defaults = Math.max(0, parameters.length - site.arguments.length);
  return defaults * DEFAULT_PENALTY + (isOpen(callee) ? REST_PENALTY : 0);
}

function isOpen(callee: Entity): boolean {
  return parametersOf(callee).some((parameter) => hasFlag(parameter, Flag.Rest));
}

function isSameType(a: Value | undefined, b: Value | undefined): boolean {
  if (a?.kind === 'external' && b?.kind === 'external') return a.typeName === b.typeName;
  if (a?.kind === 'instance' && b?.kind === 'instance') return a.entity === b.entity;
  return a?.kind === b?.kind;
}
