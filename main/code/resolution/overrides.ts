import { Flag, hasFlag } from '../extraction/declaration';
import type { Evaluator } from './evaluator';
import { overloadKeyOf } from './overloads';
import type { Entity } from './source-file';

/** The nearest method of the same name in each type that the method's owner builds on. */
export function overriddenBy(method: Entity, evaluator: Evaluator): Entity[] {
  const { file, name } = method;
  if (method.owner === undefined || file.language.constructorNames.includes(name)) return [];
  const { bases = [], conforms = [] } = file.entity(method.owner);
  return evaluator.evaluateAll(file, [...bases, ...conforms]).flatMap((base) => {
    if (base.kind !== 'instance') return [];
    const namesakes = evaluator.members
      .present([base], name)
      .flatMap((found) => (found.kind === 'definition' ? [found.entity] : []))
      .filter((other) => hasFlag(other, Flag.Static) === hasFlag(method, Flag.Static));
    return file.language.rules.overloadsAreSymbols ? sameOverload(method, namesakes) : namesakes;
  });
}

/** Type arguments can change how parameters are spelled, so their number is the second test. */
function sameOverload(method: Entity, namesakes: Entity[]): Entity[] {
  const exact = namesakes.find((other) => overloadKeyOf(other) === overloadKeyOf(method));
  if (exact) return [exact];
  const isGeneric = ({ file, owner }: Entity): boolean => !!file.entity(owner ?? 0).typeParameters;
  return namesakes
    .filter((other) => isGeneric(other) && other.parameters?.length === method.parameters?.length)
    .slice(0, 1);
}
