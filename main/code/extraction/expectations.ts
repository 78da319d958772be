import { Flag, hasFlag } from './declaration';
import {
  addValue,
  declared,
  draftDeclaration,
  literalOf,
  member,
  present,
  type Draft,
} from './drafts';

/**
 * Tells a function or object literal which type its surroundings expect of it. That is where the
 * unannotated parameters of a callback get their types, and what an object's methods implement.
 */
export function expectType(value: Draft, type: Draft): void {
  if (value[0] === 'either') {
    for (const option of value.slice(1)) expectType(option as Draft, type);
  } else if (value[0] === 'call' || value[0] === 'new') {
    // A callback among the arguments may be typed by what the call must return.
    const [, callee, ...args] = value as [string, Draft, ...Draft[]];
    if (callee[0] !== 'returning' && args.some(isFunction)) {
      // The type may lead back to this call, and only a declaration may close such a loop.
      const expected = draftDeclaration('variable');
      expected.values = [type];
      value[1] = ['returning', callee, declared(expected)];
    }
  }

  const literal = literalOf(value);
  if (literal?.kind === 'function') {
    if (literal.receiver) addValue(literal.receiver, present(['receiver', type]));
    literal.parameters?.forEach((parameter, position) => {
      if (hasFlag(parameter, Flag.Typed | Flag.Rest)) return;
      addValue(parameter, ['parameter', type, `${position}`]);
    });
  } else if (literal?.kind === 'object') {
    literal.conforms = [type];
    for (const property of literal.members ?? []) {
      const held = property.kind === 'function' ? undefined : property.values?.[0];
      expectType(held ?? ['declared', property], member(type, property.name));
    }
  }
}

/** Each argument of a call is expected to have the type of its parameter. */
export function expectArguments(call: Draft, args: readonly Draft[]): Draft {
  if (call[0] !== 'call' && call[0] !== 'new') return call;
  args.forEach((argument, position) => {
    const value = argument[0] === 'named' ? (argument[1] as Draft) : argument;
    if (literalOf(value) || value[0] === 'either')
      expectType(value, ['expected', call, `${position}`]);
  });
  return call;
}

function isFunction(value: Draft): boolean {
  return literalOf(value)?.kind === 'function' && literalOf(value)?.name === '';
}
