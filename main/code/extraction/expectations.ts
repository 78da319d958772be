import { Flag, hasFlag } from './declaration';
import { addValue, literalOf, member, type Draft } from './drafts';

/**
 * Tells a function or object literal which type its surroundings expect of it. That is where the
 * unannotated parameters of a callback get their types, and what an object's methods implement.
 */
export function expectType(value: Draft, type: Draft): void {
  const literal = literalOf(value);
  if (literal?.kind === 'function') {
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
  args.forEach((argument, position) => {
    const value = argument[0] === 'named' ? (argument[1] as Draft) : argument;
    if (literalOf(value)) expectType(value, ['expected', call, `${position}`]);
  });
  return call;
}
