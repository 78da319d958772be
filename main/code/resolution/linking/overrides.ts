import { Flag, hasFlag, isNamespace } from '../../extraction/declaration';
import { parametersOf } from '../calls/call-site';
import type { Evaluator } from '../evaluator';
import type { Entity } from '../source-file';
import { classesOf, collect, type Definition, type Values } from '../value';

/** The nearest method of the same name in each type that the method's owner builds on. */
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
    return file.language.rules.overloadsAreSymbols
      ? sameOverload(method, namesakes, evaluator)
      : namesakes;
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

/** Inherited overloads come last, so one that repeats a signature has been overridden. */
export function withoutOverridden(overloads: Definition[], evaluator: Evaluator): Definition[] {
  return overloads.filter(({ entity }, index) => {
    const overrides = ({ entity: nearer }: Definition): boolean =>
      isBelow(nearer, entity, evaluator) && takesSameParameters(nearer, entity, evaluator);
    return !overloads.slice(0, index).some(overrides);
  });
}

/** Where nothing is declared twice, namesakes in one type or package are only neighbours. */
function isBelow(nearer: Entity, further: Entity, { workspace }: Evaluator): boolean {
  if (!nearer.file.language.rules.namesAreUnique) return true;
  const owner = workspace.ownerOf(nearer);
  return !isNamespace(owner.kind) && owner !== workspace.ownerOf(further);
}

function sameOverload(method: Entity, namesakes: Entity[], evaluator: Evaluator): Entity[] {
  const same =
    namesakes.find((other) => overloadKeyOf(other) === overloadKeyOf(method)) ??
    namesakes.find((other) => takesSameParameters(method, other, evaluator));
  return same ? [same] : [];
}

/** A type argument, or another language, can change how a parameter's type is spelled. */
function takesSameParameters(method: Entity, inherited: Entity, evaluator: Evaluator): boolean {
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
function overloadKeyOf({ file, symbol, signature }: Entity): string {
  if (signature !== undefined) return signature;
  return /\(.*\)/.exec(file.facts.symbols[symbol ?? -1]?.key ?? '')?.[0] ?? '';
}
