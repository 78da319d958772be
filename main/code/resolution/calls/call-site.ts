import { Flag, hasFlag } from '../../extraction/declaration';
import { LAST_PARAMETER } from '../../extraction/expression';
import { matchLabels } from './labels';
import { isStandard } from '../prelude';
import type { Entity, SourceFile } from '../source-file';

export interface CallSite {
  file: SourceFile;
  isConstruction: boolean;
  /** Expressions in `file`. */
  callee: number;
  arguments: readonly number[];
  /** The type that the result is expected to have. */
  expected?: number;
}

/** The parameter that receives the argument at `position`. */
export function parameterFor(callee: Entity, site: CallSite, position: number): Entity | undefined {
  const parameters = parametersOf(callee);
  const argument = site.file.expression(site.arguments[position] ?? -1);
  if (site.file.language.rules.labelsArguments) {
    // The prelude lists no labels.
    const matched = isStandard(callee) ? parameters : matchLabels(parameters, site);
    return matched?.[position];
  }
  if (argument[0] === 'named' && argument[2] === LAST_PARAMETER) return parameters.at(-1);
  if (argument[0] === 'named') return parameters.find(({ name }) => name === argument[2]);
  const rest = parameters.findIndex((parameter) => hasFlag(parameter, Flag.Rest));
  return parameters[rest === -1 ? position : Math.min(position, rest)];
}

export function acceptsCount(callee: Entity, site: CallSite): boolean {
  if (site.arguments.some((id) => site.file.expression(id)[0] === 'spread')) return true;
  const parameters = parametersOf(callee);
  const required = parameters.filter((each) => !hasFlag(each, Flag.Optional | Flag.Rest));
  const isOpen = parameters.some((parameter) => hasFlag(parameter, Flag.Rest));
  const count = site.arguments.length;
  return count >= required.length && (isOpen || count <= parameters.length);
}

export function parametersOf({ file, parameters = [] }: Entity): Entity[] {
  return parameters.map((index) => file.entity(index));
}
