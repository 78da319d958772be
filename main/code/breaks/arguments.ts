/** Whether a call fits a function by the number and names of its arguments. Types only tell overloads apart. */
import { Flag, hasFlag } from '../extraction/declaration';
import { acceptsCount, parametersOf, type CallSite } from '../resolution/calls/call-site';
import { MISMATCH, nominalMatchOf } from '../resolution/calls/nominal-match';
import type { Evaluator } from '../resolution/evaluator';
import { isStandard } from '../resolution/prelude';
import type { Entity } from '../resolution/source-file';
import { isFunction, type Value } from '../resolution/value';

/** `receivers` is 1 where the first argument stands for the object, as in `Base.save(self)`. */
export function accepts(callee: Entity, site: CallSite, receivers = 0): boolean {
  if (!site.file.language.checks?.keywords) return acceptsCount(callee, site);
  const given = site.arguments.map((id) => site.file.expression(id));
  const keywords = given.flatMap((each) => (each[0] === 'named' ? each[2] : []));
  const spreads = given.filter(([operator]) => operator === 'spread').length;
  const count = Math.max(0, given.length - keywords.length - spreads - receivers);

  const parameters = parametersOf(callee);
  const fixed = parameters.filter((each) => !hasFlag(each, Flag.Rest));
  const takesRest = (isNamed: boolean): boolean =>
    parameters.some((each) => hasFlag(each, Flag.Rest) && hasFlag(each, Flag.ByName) === isNamed);
  const filled = fixed.filter((each) => !hasFlag(each, Flag.ByName)).slice(0, count);
  if (filled.length < count && !takesRest(false)) return false;
  for (const keyword of keywords) {
    const taker = fixed.find((each) => each.name === keyword && !hasFlag(each, Flag.ByPosition));
    if (taker ? filled.includes(taker) : !takesRest(true)) return false;
    if (taker) filled.push(taker);
  }
  return spreads > 0 || fixed.every((each) => filled.includes(each) || isOptional(each));
}

/** Whether an overload plainly wants other types. Only the project's own are known well enough. */
export function isOtherOverload(callee: Entity, site: CallSite, evaluator: Evaluator): boolean {
  const { rules, checks } = site.file.language;
  if (!rules.overloadsAreSymbols || !checks?.arguments) return false;
  const isOwn = (value: Value): boolean => value.kind === 'instance' && !isStandard(value.entity);
  return parametersOf(callee).some((parameter, position) => {
    const [wanted] = hasFlag(parameter, Flag.Rest) ? [] : evaluator.contentsOf(parameter);
    const given = evaluator.evaluate(site.file, site.arguments[position] ?? -1);
    const differs = (value: Value): boolean =>
      wanted !== undefined &&
      !isFunction(value) &&
      (isOwn(value) || isOwn(wanted)) &&
      (nominalMatchOf(value, wanted, evaluator) === MISMATCH || (isOwn(value) && isFinal(wanted)));
    return given.length > 0 && given.every(differs);
  });
}

/** Whether a method can take the least that callers of the one it overrides must pass. */
export function canStandIn(method: Entity, base: Entity): boolean {
  const [own, inherited] = [parametersOf(method), parametersOf(base)];
  const required = (parameters: Entity[]): number =>
    parameters.filter((each) => !isOptional(each)).length;
  const isOpen = (parameters: Entity[]): boolean =>
    parameters.some((each) => hasFlag(each, Flag.Rest));
  if (required(own) > inherited.length && !isOpen(inherited)) return false;
  const mayIgnoreSome = method.file.language.hasObjectLiterals || isOpen(own);
  return mayIgnoreSome || own.length >= required(inherited);
}

/** Differs whenever the calls that a function accepts may. */
export function parameterListOf(callee: Entity): string {
  return parametersOf(callee)
    .map(({ name, flags }) => `${name} ${flags & ~Flag.Typed}`)
    .join();
}

function isFinal(type: Value): boolean {
  const name =
    type.kind === 'external'
      ? type.typeName
      : 'entity' in type && isStandard(type.entity) && type.entity.name;
  return /^(Class|String|Optional)$/.test(name || '');
}

function isOptional(parameter: Entity): boolean {
  return hasFlag(parameter, Flag.Optional | Flag.Rest);
}
