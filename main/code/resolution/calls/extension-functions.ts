import type { Expression } from '../../extraction/expression';
import type { Evaluator } from '../evaluator';
import { bindReceiver } from './inference';
import { acceptsAnything, MISMATCH, nominalMatchOf, UNDECIDED } from './nominal-match';
import { isStandard } from '../prelude';
import type { SourceFile } from '../source-file';
import {
  EXTERNAL_MEMBER,
  isDeclared,
  isKnown,
  isOverload,
  unknownName,
  type Definition,
  type Value,
  type Values,
} from '../value';

/** A fit that holds for any receiver, and loses to every other. */
const UNIVERSAL = 0.5;

/** The methods of a receiver under one name, and the extension functions in scope that accept it. */
export function extendedMember(
  file: SourceFile,
  [, receiverId, name, lookUpId]: Expression & { 0: 'extended' },
  evaluator: Evaluator,
): Values {
  const receivers = evaluator.evaluate(file, receiverId);
  const members = evaluator.members.of(receivers, name);
  const own = members.filter(isDeclared);
  const lookUp = file.expression(lookUpId);
  if (!own.every(isOverload)) return members;

  const scopes =
    lookUp[0] === 'name'
      ? evaluator.names.inEachScope(lookUp[1], evaluator.workspace.entity(file, lookUp[2]))
      : [evaluator.find(file, lookUpId)];
  let isImported = false;
  let isDoubtful = false;
  for (const found of scopes) {
    isImported ||= found.some(({ kind }) => kind === 'external');
    const candidates = found.filter(isOverload).map((callee) => {
      return { callee, fit: fitOf(receivers, callee, evaluator) };
    });
    isDoubtful ||= candidates.some(({ fit }) => fit === UNDECIDED);
    const fitting = candidates.filter(({ fit }) => fit > UNDECIDED).sort((a, b) => b.fit - a.fit);
    if (fitting.length === 0) continue;
    const bound = fitting.map(({ callee }) => {
      return { ...callee, bindings: bindReceiver(callee, receivers, evaluator) };
    });
    return [...own, ...bound];
  }
  if (own.length > 0) return members;
  if (isDoubtful) return unknownName(name, true);
  return isImported && receivers.some(isKnown) ? EXTERNAL_MEMBER : members;
}

function fitOf(receivers: Values, { entity }: Definition, evaluator: Evaluator): number {
  const [wanted] = evaluator.evaluateAll(entity.file, entity.receives);
  const known = receivers.filter(isKnown);
  if (!wanted || known.length === 0) return UNDECIDED;
  if (acceptsAnything(wanted, evaluator)) return UNIVERSAL;
  return Math.max(
    ...known.map((given) => {
      // An extension of a companion object is called on the class.
      const isOwnClass = given.kind === 'definition' && !isStandard(given.entity);
      if (given.kind === 'definition' && !isOwnClass) return MISMATCH;
      const value: Value = isOwnClass ? { ...given, kind: 'instance' } : given;
      return nominalMatchOf(value, wanted, evaluator);
    }),
  );
}
