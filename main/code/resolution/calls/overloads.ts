import { variableName } from '../../extraction/classes/variables';
import { CONSTRUCTOR, Flag, hasFlag } from '../../extraction/declaration';
import { acceptsCount, parameterFor, parametersOf, type CallSite } from './call-site';
import type { Evaluator } from '../evaluator';
import { impliedMemberOf, matchLabels, withFewestDefaults } from './labels';
import { EXACT, MISMATCH } from './nominal-match';
import { bestByTypes } from './nominal-overloads';
import { withoutOverridden } from './signatures';
import { isStandard } from '../prelude';
import type { Entity } from '../source-file';
import {
  EXTERNAL_MEMBER,
  isFunction,
  isOverload,
  unknownName,
  type Definition,
  type Value,
  type Values,
} from '../value';

/**
 * Narrows the overloads among `callees` by the number of arguments, then by their types.
 * More than one is left only where overloads are symbols and the site does not tell them apart.
 */
export function chooseOverloads(found: Values, site: CallSite, evaluator: Evaluator): Values {
  const { labelsArguments, hasOneTarget } = site.file.language.rules;
  let callees = labelsArguments ? withLabelsOf(site, found) : found;
  if (hasOneTarget && callees.length > 1) callees = withCountOf(site, callees);
  if (site.file.language.rules.rootType && areLeftToLibrary(callees, site, evaluator))
    return EXTERNAL_MEMBER;
  const overloads = callees.length > 1 ? callees.filter(isOverload) : [];
  if (overloads.length < 2) return callees;

  const fitting = overloads.filter(({ entity }) => acceptsCount(entity, site));
  let chosen = fitting.length > 0 ? fitting : overloads;
  if (chosen.length > 1 && site.file.language.rules.rootType) {
    chosen = bestByTypes(chosen, site, evaluator);
  } else if (chosen.length > 1) {
    const scores = chosen.map(({ entity }) => scoreOf(entity, site, evaluator));
    const best = Math.max(...scores);
    // A template takes its arguments as they are, so only an exact match is sure to beat it.
    const isBeatable =
      site.file.language.rules.linksByInclusion && best < EXACT * site.arguments.length;
    chosen = chosen.filter(({ entity }, index) => {
      const score = scores[index] ?? MISMATCH;
      return score === best || (isBeatable && entity.typeParameters && score > MISMATCH / 2);
    });
  }
  if (site.file.language.rules.labelsArguments) chosen = withFewestDefaults(chosen, site);
  chosen = site.file.language.rules.overloadsAreSymbols
    ? withoutOverridden(chosen, evaluator)
    : firstOfEach(chosen);
  return callees.filter((callee) => !isOverload(callee) || chosen.includes(callee));
}

/** When no method of the project takes this many arguments, a base in a library has the overload. */
function areLeftToLibrary(
  callees: Values,
  site: CallSite,
  { hierarchy, members, workspace }: Evaluator,
): boolean {
  if (site.isConstruction || site.callee === -1 || callees.length === 0) return false;
  const misfits = callees
    .filter(isOverload)
    .filter(({ entity }) => !isStandard(entity) && !acceptsCount(entity, site));
  return (
    misfits.length === callees.length &&
    misfits.some(
      ({ entity }) =>
        entity.name !== CONSTRUCTOR &&
        (hierarchy.lineageOf(workspace.ownerOf(entity)).hasExternalBase ||
          members.isUniversal(entity.name, entity.file)),
    )
  );
}

/** Whether the site runs the copy that the compiler gives `type`, and not this constructor. */
export function isBypassedByCopy(
  constructor: Entity,
  type: Entity,
  site: CallSite,
  evaluator: Evaluator,
): boolean {
  const [argument, second] = site.arguments;
  if (!type.file.language.rules.copiesImplicitly) return false;
  if (argument === undefined || second !== undefined) return false;
  if (!acceptsCount(constructor, site)) return true;
  const [given] = evaluator.evaluate(site.file, argument);
  const isOwnType =
    given?.kind === 'instance' && evaluator.hierarchy.viewAs(given, type) !== undefined;
  return isOwnType && scoreOf(constructor, site, evaluator) <= 0;
}

function withCountOf(site: CallSite, found: Values): Values {
  const misfits = found.filter((value) => isFunction(value) && !acceptsCount(value.entity, site));
  const isMixed = misfits.length < found.filter(isFunction).length;
  return isMixed ? found.filter((value) => !misfits.includes(value)) : found;
}

/** With other labels it is another function, so a call that fits none has an unknown target. */
function withLabelsOf(site: CallSite, found: Values): Values {
  const misfits = found
    .filter(isOverload)
    .filter(({ entity }) => !matchLabels(parametersOf(entity), site));
  if (misfits[0] && misfits.length === found.length)
    return unknownName(misfits[0].entity.name, true);
  return found.filter((value) => !isOverload(value) || !misfits.includes(value));
}

function scoreOf(callee: Entity, site: CallSite, evaluator: Evaluator): number {
  // Where all else is equal, a fixed list of parameters beats an open one.
  let score = parametersOf(callee).some((each) => hasFlag(each, Flag.Rest)) ? -0.5 : 0;
  site.arguments.forEach((id, position) => {
    const parameter = parameterFor(callee, site, position);
    const implied = site.file.language.rules.labelsArguments && impliedMemberOf(site, id);
    if (!parameter) {
      if (site.file.expression(id)[0] === 'named') score += MISMATCH;
    } else if (implied) {
      const has = (name: string): boolean =>
        evaluator.members.present(evaluator.contentsOf(parameter), name).length > 0;
      if (has(implied) || has(variableName(implied))) score += 1;
    } else if (hasFlag(parameter, Flag.Typed)) {
      const [given, ...others] = evaluator.evaluate(site.file, id);
      const wanted = evaluator.contentsOf(parameter);
      if (!given || others.length > 0 || wanted.length === 0) return;
      score += Math.max(...wanted.map((type) => matchOf(given, type, evaluator)));
    }
  });
  return score;
}

/** Positive for a fit, more so for an exact one; 0 where the types do not say. */
function matchOf(given: Value, wanted: Value, evaluator: Evaluator): number {
  const isClassInstance = (value: Value): boolean =>
    value.kind === 'instance' && value.entity.kind === 'class';
  if (isFunction(given) && isFunction(wanted)) return 1;
  if (isFunction(given)) return isClassInstance(wanted) ? MISMATCH : 0;
  if (isFunction(wanted)) return isClassInstance(given) ? MISMATCH : 0;
  if (given.kind !== 'instance' || wanted.kind !== 'instance') return 0;
  if (given.entity === wanted.entity) return EXACT;
  if (evaluator.hierarchy.viewAs(given, wanted.entity)) return 1;

  const { hasExternalBase } = evaluator.hierarchy.lineageOf(given.entity);
  const mayInherit = hasExternalBase && !isStandard(given.entity) && isStandard(wanted.entity);
  const isNominal =
    wanted.entity.kind === 'class' || given.entity.file.language.rules.overloadsAreSymbols;
  return isNominal && !mayInherit ? MISMATCH : 0;
}

/** Signatures of one function are tried in order, and the first that fits wins. */
function firstOfEach(overloads: Definition[]): Definition[] {
  return overloads.filter(({ entity }, index) => {
    const isSibling = (other: Definition): boolean =>
      other.entity.file === entity.file && other.entity.owner === entity.owner;
    return overloads.findIndex(isSibling) === index;
  });
}
