/** Implementations and overrides that fitted their bases before a change, and do not after it. */
import { Flag, hasFlag } from '../extraction/declaration';
import type { SymbolFact } from '../extraction/facts';
import { takesSameParameters } from '../resolution/calls/signatures';
import { Evaluator } from '../resolution/evaluator';
import { MethodSets } from '../resolution/linking/method-sets';
import { overriddenBy } from '../resolution/linking/overrides';
import { isStandard } from '../resolution/prelude';
import type { Entity, SourceFile } from '../resolution/source-file';
import { canStandIn } from './arguments';
import { fateText } from './broken-use';
import { idOf, sureIf, symbolOf, titleOf, type Change, type Problem } from './change';
import { Judge, OBJECT_METHODS } from './judge';
import { nameIn } from './spelling';

export interface BadOverride {
  symbol: SymbolFact;
  base: Entity;
  problem: Problem;
}

/** An abstract method that a class lacks. It may have another overload with as many parameters. */
interface Unmet {
  base: Entity;
  hasNamesake: boolean;
}

export function* badOverridesIn(change: Change, file: SourceFile): Generator<BadOverride> {
  const old = change.before.source(file.path);
  if (file.language.rules.isStructural) {
    if (old) yield* lostInterfaces(change, old, file);
    return;
  }
  const [before, after] = [new Judge(change.before), new Judge(change.after)];
  const earlier = new Map(old?.entities.filter(isMethodOrType).map((each) => [idOf(each), each]));
  const overrodeBefore = (method: Entity): boolean =>
    [...earlier].some(([id, each]) => {
      const now = change.fates.of(id)?.now;
      const isIt = now === method.name || now === symbolOf(method)?.signature;
      return isIt && basesOf(each, before).length > 0;
    });
  for (const entity of file.entities.filter(isMethodOrType)) {
    const was = earlier.get(idOf(entity));
    const symbol = symbolOf(entity) as SymbolFact;
    if (entity.kind === 'function') {
      const found = was
        ? badMethod(change, entity, basesOf(entity, after), was, basesOf(was, before))
        : old && baseless(entity, after, () => overrodeBefore(entity));
      if (found) yield { symbol, ...found };
      continue;
    }
    const unmet = unmetBy(entity, after);
    if (unmet.length === 0) continue;
    const lacked = was ? unmetBy(was, before) : [];
    // Two spellings may be of one type, so a namesake is ruled out only if the very method was there before.
    const isNew = ({ base, hasNamesake }: Unmet): boolean =>
      hasNamesake
        ? was !== undefined &&
          !lacked.some((each) => each.base.name === base.name) &&
          existedBefore(change, base)
        : !lacked.some((each) => each.base.name === base.name && !each.hasNamesake);
    // A class that came with its file may have been moved, with its faults.
    if (!was && [...change.fates.gone.values()].some((each) => each.symbol.name === symbol.name))
      continue;
    for (const { base } of unmet.filter(isNew)) {
      const now = symbolOf(base)?.signature ?? null;
      const message = `${symbol.qualifiedName} does not implement ${titleOf(base)}`;
      const certainty = sureIf(file.language.checks?.types);
      yield {
        symbol,
        base,
        problem: { target: idOf(base), cause: 'override', certainty, now, message },
      };
    }
  }
}

function badMethod(
  { fates }: Change,
  method: Entity,
  bases: Entity[],
  was: Entity,
  oldBases: Entity[],
): Omit<BadOverride, 'symbol'> | undefined {
  const { checks } = method.file.language;
  const [old] = oldBases;
  if (!old) return undefined;
  const [base] = bases;
  if (!base) {
    const fate = fates.of(idOf(old));
    const saysSo = isMarked(method, 'override');
    if (OBJECT_METHODS.test(method.name) || hasFlag(method, Flag.Static)) return undefined;
    if (!fate || (!saysSo && fate.cause !== 'renamed' && fate.cause !== 'signature')) return;
    const message = `${titleOf(method)} overrides nothing: ${fateText(titleOf(old), fate)}`;
    // What was an override itself leaves a library's method in its place.
    const certainty = sureIf(saysSo && checks?.types && !isMarked(old, 'override'));
    return {
      base: old,
      problem: { target: idOf(old), cause: 'override', certainty, now: fate.now, message },
    };
  }
  const isPlain = [method, ...bases].every((each) => !hasFlag(each, Flag.Rewritten | Flag.Getter));
  if (!checks?.arguments || !isPlain || /^__/.test(method.name)) return undefined;
  if (bases.some((each) => canStandIn(method, each))) return undefined;
  if (!oldBases.some((each) => canStandIn(was, each))) return undefined;
  const now = symbolOf(base)?.signature ?? null;
  const message = `${titleOf(method)} no longer fits ${titleOf(base)}: ${now}`;
  return {
    base,
    problem: { target: idOf(base), cause: 'override', certainty: 'confirmed', now, message },
  };
}

/** A new or renamed method that says that it overrides, where no base has its like. */
function baseless(
  method: Entity,
  judge: Judge,
  overrodeBefore: () => boolean,
): Omit<BadOverride, 'symbol'> | undefined {
  const { hierarchy, workspace, members } = judge.evaluator;
  const { checks, rules } = method.file.language;
  const owner = workspace.ownerOf(method);
  const isRecord = /\brecord\b/.test(symbolOf(owner)?.signature ?? '');
  if (!checks?.types || isRecord || OBJECT_METHODS.test(method.name)) return undefined;
  if (!isMarked(method, 'override') || !(judge.isClosedType(owner) || overrodeBefore()))
    return undefined;
  const [base, ...above] = hierarchy
    .lineageOf(owner)
    .types.slice(1)
    .map(({ entity }) => entity);
  const isLike = (other: Entity): boolean =>
    !rules.overloadsAreSymbols || other.parameters?.length === method.parameters?.length;
  if (!base || [base, ...above].some((each) => members.declaredBy(each, method.name).some(isLike)))
    return;
  const message = `${titleOf(method)} overrides nothing`;
  return {
    base,
    problem: { target: idOf(base), cause: 'override', certainty: 'confirmed', now: null, message },
  };
}

/** The abstract methods that a class must have, and lacks. */
function unmetBy(type: Entity, judge: Judge): Unmet[] {
  const { evaluator } = judge;
  const { hierarchy, workspace, members } = evaluator;
  const { checks, rules } = type.file.language;
  if (!checks?.types || (!type.bases && !type.conforms) || isAbstract(type)) return [];
  evaluator.beginUse();
  const own = hierarchy.lineageOf(type).types.map(({ entity }) => entity);
  const conformed = evaluator
    .evaluateAll(type.file, type.conforms)
    .flatMap((each) => (each.kind === 'instance' ? hierarchy.lineageOf(each.entity).types : []));
  // An unseen base class may have an interface's method, but not one that a class below it asks for.
  const hasUnseenBase = own.some((each) => each.kind === 'class' && extendsUnseen(each, evaluator));
  const isMerged = type.file.entities.some(
    (each) => each.kind === 'interface' && each.name === type.name,
  );
  if (isMerged || hasFlag(type.file.entity(0), Flag.Rewritten)) return [];

  // What a concrete base lacks is that one's fault.
  const concrete = own.slice(1).find((each) => each.kind === 'class' && !isAbstract(each));
  const settled = concrete && rules.overloadsAreSymbols ? hierarchy.lineageOf(concrete).types : [];
  const named = hierarchy
    .basesOf(type)
    .flatMap((each) =>
      each.kind === 'instance' && each.entity.kind === 'interface'
        ? hierarchy.lineageOf(each.entity).types
        : [],
    );
  const isSettled = (base: Entity): boolean =>
    settled.some(({ entity }) => entity === base) && !named.some(({ entity }) => entity === base);
  return [...new Set([...own.slice(1), ...conformed.map(({ entity }) => entity)])]
    .filter((base) => !isStandard(base) && !isSettled(base))
    .filter((base) => !hasUnseenBase || (base.kind === 'class' && own.includes(base)))
    .flatMap((base) =>
      workspace.memberNames(base).flatMap((name) => workspace.membersNamed(base, name)),
    )
    .filter((wanted) => isRequired(wanted, evaluator) && !OBJECT_METHODS.test(wanted.name))
    .flatMap((base) => {
      // A class may make an inherited method abstract again.
      const holder = workspace.ownerOf(base);
      const above = holder.kind === 'class' ? hierarchy.lineageOf(holder).types.slice(1) : [];
      const offered = own
        .filter((each) => !above.some(({ entity }) => entity === each))
        .flatMap((each) => members.declaredBy(each, base.name))
        .filter((each) => !isRequired(each, evaluator))
        .filter(
          (each) =>
            !rules.overloadsAreSymbols || each.parameters?.length === base.parameters?.length,
        );
      const isMet = offered.some(
        (each) => !rules.overloadsAreSymbols || takesSameParameters(each, base, evaluator),
      );
      // Each constant of an enum may have the method.
      const isInConstants =
        symbolOf(type)?.kind === 'enum' &&
        type.file.entities.some(
          (each) =>
            each !== base &&
            each.name === base.name &&
            each.parameters?.length === base.parameters?.length,
        );
      return isMet || isInConstants ? [] : { base, hasNamesake: offered.length > 0 };
    });
}

function existedBefore({ before }: Change, member: Entity): boolean {
  const { key } = symbolOf(member) ?? {};
  return before.source(member.file.path)?.facts.symbols.some((each) => each.key === key) ?? false;
}

function extendsUnseen(type: Entity, evaluator: Evaluator): boolean {
  const { file, symbol } = type;
  return file.facts.uses.some(([kind, id, from]) => {
    if (kind !== 'extends' || from !== symbol) return false;
    const bases = evaluator.evaluate(file, id);
    return (
      bases.length === 0 ||
      !bases.every(
        (each) => 'entity' in each && each.entity.kind === 'class' && !isStandard(each.entity),
      )
    );
  });
}

/** Go names no interface where it is implemented, so only a use as one would fail. */
function* lostInterfaces(
  change: Change,
  old: SourceFile,
  file: SourceFile,
): Generator<BadOverride> {
  const linksOf = (source: SourceFile, state: Change['after']) =>
    [...new MethodSets(new Evaluator(state)).linksOf(source)].filter(
      ({ kind }) => kind === 'overrides',
    );
  const was = linksOf(old, change.before).filter(({ confirmed }) => confirmed);
  if (was.length === 0) return;
  const kept = new Set(linksOf(file, change.after).map(({ from, to }) => idOf(from) + idOf(to)));
  for (const { from, to } of was.filter(({ from, to }) => !kept.has(idOf(from) + idOf(to)))) {
    const holder = to.file.entity(to.owner ?? 0);
    if (change.fates.of(idOf(holder))) continue;
    const [own, wanted] = [from, to].map((method) => {
      const source = change.after.source(method.file.path);
      return source?.entities.find(
        (each) => each.symbol !== undefined && idOf(each) === idOf(method),
      );
    });
    const fate = change.fates.of(idOf(own ? to : from));
    const isRenamed = fate?.cause === 'renamed' && Boolean(own ?? wanted);
    if (!isRenamed && (!own || !wanted || own.signature === wanted.signature)) continue;
    const symbol = own ? symbolOf(own) : file.facts.symbols.find(({ name }) => name === fate?.now);
    const now = isRenamed ? fate.now : ((wanted && symbolOf(wanted)?.signature) ?? null);
    const message = `${titleOf(from)} no longer implements ${titleOf(to)}`;
    const problem = {
      target: idOf(to),
      cause: 'override',
      certainty: 'possible',
      now,
      message,
    } as const;
    if (symbol) yield { symbol, base: to, problem };
  }
}

function basesOf(method: Entity, { evaluator }: Judge): Entity[] {
  evaluator.beginUse();
  return overriddenBy(method, evaluator).filter(
    (each) => each.kind === 'function' && !isStandard(each),
  );
}

function isMethodOrType(entity: Entity): boolean {
  const kind = symbolOf(entity)?.kind;
  return entity.kind === 'function'
    ? kind === 'method'
    : entity.kind === 'class' && (kind === 'class' || kind === 'enum');
}

export function isRequired(member: Entity, { workspace }: Evaluator): boolean {
  if (!symbolOf(member) || hasFlag(member, Flag.Optional) || member.name.startsWith('['))
    return false;
  if (workspace.ownerOf(member).kind !== 'interface')
    return member.kind === 'function' && isAbstract(member);
  // Elsewhere the field of an interface is a constant.
  return member.kind === 'function'
    ? hasFlag(member, Flag.Bodiless)
    : Boolean(member.file.language.hasObjectLiterals);
}

function isAbstract(entity: Entity): boolean {
  return hasFlag(entity, Flag.Abstract);
}

/** By a modifier or an annotation. */
export function isMarked(entity: Entity, word: string): boolean {
  const { file, symbol } = entity;
  const [modifiers = ''] = symbolOf(entity)?.signature.split('(') ?? [];
  if (modifiers.split(' ').slice(0, -1).includes(word)) return true;
  return file.facts.uses.some(
    (use) =>
      use[2] === symbol && use[0] === 'references' && nameIn(file, use).toLowerCase() === word,
  );
}
