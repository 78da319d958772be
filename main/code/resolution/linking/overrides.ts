import { Flag, hasFlag } from '../../extraction/declaration';
import { overloadKeyOf, takesSameParameters } from '../calls/signatures';
import type { Evaluator } from '../evaluator';
import type { Entity } from '../source-file';
import { classesOf, collect, type Values } from '../value';

/** The nearest member of the same name in each type that the method's owner builds on. */
export function overriddenBy(method: Entity, evaluator: Evaluator): Entity[] {
  const { file, name } = method;
  if (method.owner === undefined || file.language.constructorNames.includes(name)) return [];
  if (file.language.rules.isStructural) return [];
  const owner = evaluator.workspace.ownerOf(method);
  const conformed = evaluator.evaluateAll(file, owner.conforms);
  return [...basesAbove(owner, evaluator), ...conformed].flatMap((base) => {
    if (base.kind !== 'instance') return [];
    const side = hasFlag(method, Flag.Static) ? classesOf([base]) : [base];
    const namesakes = evaluator.members
      .present(side, name)
      .flatMap((found) => (found.kind === 'definition' ? [found.entity] : []))
      .filter((other) => hasFlag(other, Flag.Static) === hasFlag(method, Flag.Static));
    if (!file.language.rules.overloadsAreSymbols) return namesakes;
    if (!hasFlag(method, Flag.Field)) return sameOverload(method, namesakes, evaluator);
    // In these languages a field only hides a base's, unless it says otherwise.
    const saysSo = /\boverride\b/.test(file.facts.symbols[method.symbol ?? -1]?.signature ?? '');
    return saysSo || base.entity.kind === 'interface' ? namesakes : [];
  });
}

/** The methods in an extension of an interface are defaults for its own requirements. */
function basesAbove(owner: Entity, evaluator: Evaluator): Values {
  const { hierarchy } = evaluator;
  const isExtension = owner.kind === 'extension' && owner.file.language.rules.extensionsConform;
  if (!isExtension) return hierarchy.basesOf(owner);
  return collect(evaluator.contentsOf(owner), (type) => {
    if (type.kind !== 'instance') return [];
    return type.entity.kind === 'interface' ? [type] : hierarchy.basesOf(type.entity);
  });
}

function sameOverload(method: Entity, namesakes: Entity[], evaluator: Evaluator): Entity[] {
  const same =
    namesakes.find((other) => overloadKeyOf(other) === overloadKeyOf(method)) ??
    namesakes.find((other) => takesSameParameters(method, other, evaluator));
  return same ? [same] : [];
}
