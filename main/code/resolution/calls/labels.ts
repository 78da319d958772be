import { Flag, hasFlag } from '../../extraction/declaration';
import { LAST_PARAMETER } from '../../extraction/expression';
import { parametersOf, type CallSite } from './call-site';
import type { Entity } from '../source-file';
import type { Definition } from '../value';

/**
 * The parameter for each argument, where a parameter's name is a label that the call must give, in
 * order. Undefined if the call does not fit.
 */
export function matchLabels(parameters: Entity[], site: CallSite): Entity[] | undefined {
  const matched: Entity[] = [];
  let next = 0;
  for (const [position, id] of site.arguments.entries()) {
    const argument = site.file.expression(id);
    const label = argument[0] === 'named' ? argument[2] : '';
    const previous = matched.at(-1);
    if (label === '' && previous && hasFlag(previous, Flag.Rest)) {
      matched.push(previous);
      continue;
    }
    const open = parameters.slice(next);
    const parameter =
      label === LAST_PARAMETER
        ? takingClosure(open, position === site.arguments.length - 1)
        : open.find((each) => each.name === label || isRequired(each));
    if (!parameter || (label !== LAST_PARAMETER && parameter.name !== label)) return undefined;
    matched.push(parameter);
    next = parameters.indexOf(parameter) + 1;
  }
  return parameters.slice(next).some(isRequired) ? undefined : matched;
}

/** The name in an argument such as `.red`, which is a member of whatever type is expected. */
export function impliedMemberOf({ file }: CallSite, id: number): string | undefined {
  const outer = file.expression(id);
  const argument = outer[0] === 'named' ? file.expression(outer[1]) : outer;
  return argument[0] === 'literal' && argument[2].startsWith('.')
    ? argument[2].slice(1)
    : undefined;
}

/** Of overloads that take the arguments as the same types, the one with fewest defaults wins. */
export function withFewestDefaults(overloads: Definition[], site: CallSite): Definition[] {
  const candidates = overloads.map(({ entity }) => {
    const parameters = parametersOf(entity);
    // The end of a symbol's key spells out each parameter.
    const key = entity.file.facts.symbols[entity.symbol ?? -1]?.key ?? '';
    const spellings = key.slice(key.indexOf('(') + 1, key.lastIndexOf(')')).split(',');
    const taken = matchLabels(parameters, site)?.map((each) => spellings[parameters.indexOf(each)]);
    return { taken: taken?.join(), count: parameters.length };
  });
  return overloads.filter((_, index) => {
    const { taken, count = 0 } = candidates[index] ?? {};
    return !candidates.some((other) => other.taken === taken && other.count < count);
  });
}

/** A closure after the parentheses has no label, and goes to the first parameter that can take it. */
function takingClosure(open: Entity[], isLastArgument: boolean): Entity | undefined {
  const isFunction = ({ file, values = [] }: Entity): boolean =>
    file.expression(values[0] ?? -1)[0] === 'declared';
  const required = open.find(isRequired);
  if (isLastArgument && required) return required;
  return open.find((each) => isFunction(each) || each === required) ?? open.at(-1);
}

function isRequired(parameter: Entity): boolean {
  return !hasFlag(parameter, Flag.Optional | Flag.Rest);
}
