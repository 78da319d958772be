/** Values whose types fitted an interface by their methods alone, and lack one of them now. */
import { Flag, hasFlag } from '../extraction/declaration';
import { Protocol } from '../extraction/expression';
import { parameterFor } from '../resolution/calls/call-site';
import { Evaluator } from '../resolution/evaluator';
import { isStandard } from '../resolution/prelude';
import type { Entity, SourceFile } from '../resolution/source-file';
import { isFunction, type Values } from '../resolution/value';
import { idOf, sureIf, symbolOf, titleOf, type Change, type Problem } from './change';
import { Judge } from './judge';

export interface Unfit {
  /** The index of the symbol that holds it. */
  from: number;
  line: number;
  /** The member that is lacking, then the types. */
  parts: [Entity, ...Entity[]];
  problem: Problem;
}

export function* unfitTypesIn(change: Change, file: SourceFile): Generator<Unfit> {
  const judge = new Judge(change.after);
  const [before, after] = [new Evaluator(change.before), judge.evaluator];
  for (const [value, type, from, line] of conversionsIn(file, after)) {
    const wanted = onlyType(type);
    const given = wanted?.kind === 'interface' && onlyType(after.evaluate(file, value));
    if (!given || given === wanted) continue;
    const lacking = lackedBy(given, wanted, after);
    if (lacking.length === 0) continue;
    const [oldGiven, oldWanted] = [earlier(change, given), earlier(change, wanted)];
    if (!oldGiven || !oldWanted) continue;
    // What it seemed to lack before, a library that it embeds has supplied.
    const known = new Set(lackedBy(oldGiven, oldWanted, before).map(({ name }) => name));
    const isClosed = judge.isClosedType(given);
    const method = lacking.find(({ name }) => !known.has(name));
    if (!method || (known.size > 0 && isClosed)) continue;
    const isSure =
      isClosed ||
      after.members.present([{ kind: 'instance', entity: given }], method.name).length > 0;
    const problem = problemOf(method, `${titleOf(given)} no longer implements ${titleOf(method)}`);
    yield {
      from,
      line,
      parts: [method, given, wanted],
      problem: { ...problem, certainty: sureIf(isSure) },
    };
  }
}

/** Each value that must have a type: those that the file lists, and the arguments of its calls. */
function* conversionsIn(file: SourceFile, evaluator: Evaluator) {
  const listed = new Set<string>();
  for (const [value, type, from, line] of file.facts.conversions ?? []) {
    listed.add(file.expression(type).join());
    evaluator.beginUse();
    yield [value, evaluator.evaluate(file, type), from, line] as const;
  }
  for (const [kind, id, from, line] of file.facts.uses) {
    if (kind !== 'calls') continue;
    evaluator.beginUse();
    const site = evaluator.calls.siteOf(file, file.expression(id));
    const [callee, other] = site.arguments.length > 0 ? evaluator.evaluate(file, site.callee) : [];
    if (callee?.kind !== 'definition' || other) continue;
    for (const [position, value] of site.arguments.entries()) {
      if (listed.has(['expected', id, position].join())) continue;
      const parameter = isFunction(callee) && parameterFor(callee.entity, site, position);
      const type = parameter ? evaluator.contentsOf(parameter) : evaluator.instantiate([callee]);
      const isRest = parameter && hasFlag(parameter, Flag.Rest);
      yield [value, isRest ? itemsOf(type, evaluator) : type, from, line] as const;
    }
  }
}

function itemsOf(list: Values, evaluator: Evaluator): Values {
  return evaluator.read(evaluator.members.present(list, Protocol.Indexed));
}

function onlyType([value, other]: Values): Entity | undefined {
  if (other || value?.kind !== 'instance' || value.entity.kind === 'function') return undefined;
  return isStandard(value.entity) || !symbolOf(value.entity) ? undefined : value.entity;
}

/** Only names and counts are compared, since one type may be spelled in several ways. */
function lackedBy(type: Entity, wanted: Entity, evaluator: Evaluator): Entity[] {
  return membersOf(wanted, evaluator).filter(
    (method) =>
      method.signature !== undefined &&
      evaluator.members
        .present([{ kind: 'instance', entity: type }], method.name)
        .every(
          (each) =>
            isFunction(each) && each.entity.parameters?.length !== method.parameters?.length,
        ),
  );
}

export function membersOf(type: Entity, { hierarchy, workspace }: Evaluator): Entity[] {
  return hierarchy
    .lineageOf(type)
    .types.flatMap(({ entity }) =>
      workspace.memberNames(entity).flatMap((name) => workspace.membersNamed(entity, name)),
    );
}

export function earlier({ before }: Change, type: Entity): Entity | undefined {
  const old = before.source(type.file.path);
  if (old === type.file) return type;
  return old?.entities.find(
    (each) => each.kind === type.kind && symbolOf(each) && idOf(each) === idOf(type),
  );
}

export function problemOf(member: Entity, message: string): Problem {
  const now = symbolOf(member)?.signature ?? null;
  return { target: idOf(member), cause: 'override', certainty: 'confirmed', now, message };
}
