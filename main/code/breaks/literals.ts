/** Object literals that lack a member which their type has come to require. */
import { Flag, hasFlag } from '../extraction/declaration';
import { parametersOf } from '../resolution/calls/call-site';
import { Evaluator } from '../resolution/evaluator';
import { isStandard } from '../resolution/prelude';
import type { Entity, SourceFile } from '../resolution/source-file';
import { isClass, type Value, type Values } from '../resolution/value';
import { symbolOf, titleOf, type Change } from './change';
import { earlier, membersOf, problemOf, type Unfit } from './conformance';
import { isRequired } from './overrides';

/** Undefined stands for a type that cannot be told. */
type Options = (Entity | undefined)[];

const MAX_HOPS = 6;

export function* unfitLiteralsIn(change: Change, file: SourceFile): Generator<Unfit> {
  const [before, after] = [new Evaluator(change.before), new Evaluator(change.after)];
  const gains = new Map<Entity, Entity[]>();
  const gainedBy = (type: Entity): Entity[] => {
    if (gains.has(type)) return gains.get(type) as Entity[];
    const old = symbolOf(type) ? earlier(change, type) : earlierObjectType(change, type);
    const known = new Set(old && requiredOf(old, before).map(({ name }) => name));
    const gained = old ? requiredOf(type, after).filter(({ name }) => !known.has(name)) : [];
    gains.set(type, gained);
    return gained;
  };
  for (const [value, type, from, line] of file.facts.conversions ?? []) {
    after.beginUse();
    const literal = file.entity(file.expression(value)[1] as number);
    // A union and an intersection look alike here, so each option must miss something.
    const lacking = optionsOf(file, type, after).map(
      (option) => option && gainedBy(option).find(({ name }) => !mayHave(literal, name, after)),
    );
    const [member] = lacking;
    if (!member || lacking.includes(undefined)) continue;
    yield {
      from,
      line,
      parts: [member],
      problem: problemOf(member, `the object lacks ${titleOf(member)}`),
    };
  }
}

function mayHave(literal: Entity, name: string, evaluator: Evaluator): boolean {
  const { file } = literal;
  if (file.memberNames(literal).some((own) => own === name || own.startsWith('['))) return true;
  // Of what is spread, only a literal is known in full, as in `...(title && { title })`.
  return (literal.spreads ?? []).some((id) => {
    const [last, ...others] = evaluator.evaluate(file, id).toReversed();
    const lacksIt = (each: Value): boolean =>
      each.kind === 'instance' && evaluator.members.present([each], name).length === 0;
    const spread =
      last?.kind === 'definition' && last.entity.kind === 'object' ? last.entity : undefined;
    return !spread || spread.spreads || mayHave(spread, name, evaluator) || !others.every(lacksIt);
  });
}

/** The interfaces that a type names outright. It is read as written, since `Partial<T>` evaluates to `T`. */
function optionsOf(file: SourceFile, id: number, evaluator: Evaluator, hops = MAX_HOPS): Options {
  const { members, calls } = evaluator;
  const expression = file.expression(id);
  const inner = (operand: number): Options => optionsOf(file, operand, evaluator, hops);
  const typesOf = (entities: Options): Options =>
    (entities.length > 0 ? entities : [undefined]).flatMap((entity) => {
      if (!entity || isStandard(entity) || hops === 0) return undefined;
      if (entity.kind === 'interface') return entity;
      const isTyped =
        entity.kind === 'type' || (entity.kind !== 'function' && hasFlag(entity, Flag.Typed));
      const [held] = isTyped && !hasFlag(entity, Flag.Rest) ? (entity.values ?? []) : [];
      return held === undefined ? undefined : optionsOf(entity.file, held, evaluator, hops - 1);
    });
  const membersNamed = (entity: Entity, name: string): Options =>
    entitiesOf(members.present([{ kind: 'instance', entity }], name));

  switch (expression[0]) {
    case 'instance':
      return typesOf(entitiesOf(evaluator.findType(file, expression[1])));
    case 'either':
      return (expression.slice(1) as number[]).flatMap(inner);
    case 'member':
      return inner(expression[1]).flatMap(
        (owner) => owner && typesOf(membersNamed(owner, expression[2])),
      );
    case 'tagged':
      return inner(expression[1]).filter((option) => {
        const [field] = option ? membersNamed(option, expression[2]) : [];
        const tag = field?.file.expression(field.values?.[0] ?? -1);
        return tag?.[0] !== 'literal' || tag[2] === expression[3];
      });
    case 'expected': {
      const site = calls.siteOf(file, file.expression(expression[1]));
      const callees = evaluator
        .evaluate(file, site.callee)
        .flatMap((each) => (isClass(each) ? calls.constructorsOf(each, site) : [each]));
      return typesOf(
        entitiesOf(callees).map((each) => each && parametersOf(each)[Number(expression[2])]),
      );
    }
    default:
      return [undefined];
  }
}

function entitiesOf(values: Values): Options {
  return values.map((each) => (each.kind === 'definition' ? each.entity : undefined));
}

/** A subtype may make a member optional, by declaring it again or by extending a computed type. */
function requiredOf(type: Entity, evaluator: Evaluator): Entity[] {
  const isPlain = evaluator.hierarchy
    .lineageOf(type)
    .types.every(({ entity: { file, bases = [] } }) =>
      bases.every((id) => optionsOf(file, id, evaluator).every(Boolean)),
    );
  const all = membersOf(type, evaluator).filter(
    (each) => isPlain || evaluator.workspace.ownerOf(each) === type,
  );
  return all.filter(
    (each) => each === all.find(({ name }) => name === each.name) && isRequired(each, evaluator),
  );
}

/** It has no symbol of its own, and is found by the alias that names it. */
function earlierObjectType(change: Change, type: Entity): Entity | undefined {
  const alias = type.file.entities.find(
    (each) => each.kind === 'type' && objectTypeOf(each) === type,
  );
  const was = alias && earlier(change, alias);
  return was && objectTypeOf(was);
}

function objectTypeOf({ file, values: [id = -1] = [] }: Entity): Entity | undefined {
  const outer = file.expression(id);
  const inner = outer[0] === 'instance' ? file.expression(outer[1]) : undefined;
  return inner?.[0] === 'declared' ? file.entity(inner[1] ?? 0) : undefined;
}
