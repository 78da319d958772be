import { Flag, hasFlag, isNamespace } from '../../extraction/declaration';
import type { Evaluator } from '../evaluator';
import type { Entity } from '../source-file';
import type { Definition } from '../value';
import { parametersOf } from './call-site';

/** Inherited overloads come last, so one that repeats a signature has been overridden. */
export function withoutOverridden(overloads: Definition[], evaluator: Evaluator): Definition[] {
  return overloads.filter(({ entity }, index) => {
    const overrides = ({ entity: nearer }: Definition): boolean =>
      areDeclaredTogether(nearer, entity, evaluator)
        ? isSameFunction(nearer, entity)
        : isBelow(nearer, entity, evaluator) && takesSameParameters(nearer, entity, evaluator);
    return !overloads.slice(0, index).some(overrides);
  });
}

/** Whether both are in one class or in namespaces, where a function may be declared many times. */
function areDeclaredTogether(a: Entity, b: Entity, { workspace }: Evaluator): boolean {
  if (!a.file.language.rules.linksByInclusion) return false;
  const owner = workspace.ownerOf(a);
  return (
    owner.package !== undefined || owner.kind === 'extension' || owner === workspace.ownerOf(b)
  );
}

/** Two templates with the same parameters differ in their conditions, or one specialises the other. */
function isSameFunction(a: Entity, b: Entity): boolean {
  if (a.signature !== b.signature) return false;
  return (
    (!a.typeParameters && !b.typeParameters) ||
    hasFlag(a, Flag.Announced) !== hasFlag(b, Flag.Announced)
  );
}

/** Where nothing is declared twice, namesakes in one type or package are only neighbours. */
function isBelow(nearer: Entity, further: Entity, { workspace }: Evaluator): boolean {
  if (!nearer.file.language.rules.namesAreUnique) return true;
  const owner = workspace.ownerOf(nearer);
  return !isNamespace(owner.kind) && owner !== workspace.ownerOf(further);
}

/** A type argument, or another language, can change how a parameter's type is spelled. */
export function takesSameParameters(
  method: Entity,
  inherited: Entity,
  evaluator: Evaluator,
): boolean {
  if (overloadKeyOf(method) === overloadKeyOf(inherited)) return true;
  const own = parametersOf(method);
  const others = parametersOf(inherited);
  if (own.length !== others.length) return false;
  const spellings = overloadKeyOf(method).slice(1, -1).split(',');
  const otherSpellings = overloadKeyOf(inherited).slice(1, -1).split(',');
  const ownerParameters = evaluator.typeParametersOf(evaluator.workspace.ownerOf(inherited));
  return others.every((other, position) => {
    if (spellings[position] === otherSpellings[position]) return true;
    const [type] = evaluator.contentsOf(own[position] as Entity);
    const [otherType] = evaluator.contentsOf(other);
    if (otherType?.kind === 'placeholder') {
      return type?.kind === 'placeholder' || ownerParameters.includes(otherType.entity);
    }
    const areTranslated = method.file.language !== inherited.file.language;
    return areTranslated && type?.kind === 'instance' && otherType?.kind === 'instance'
      ? type.entity === otherType.entity
      : false;
  });
}

/** What tells a method's overloads apart, and an override shares: the end of its symbol's key. */
export function overloadKeyOf({ file, symbol, signature }: Entity): string {
  if (signature !== undefined) return signature;
  return /\(.*\)/.exec(file.facts.symbols[symbol ?? -1]?.key ?? '')?.[0] ?? '';
}
