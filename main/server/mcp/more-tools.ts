import { z } from 'zod';
import { commonInput, type Operation } from '../../platform/registry/operation';
import { toolSchemaOf } from './tool-schema';

/** The short list's way to every other tool, but for those that destroy. */
export const MORE_TOOLS = {
  name: 'more_tools',
  description:
    'Use for any other tool: history, sessions, architecture, plans, parallel agents. Alone, it ' +
    'lists them. With tool, it gives a schema. With tool and arguments ({} for none), it calls it.',
  effect: 'writes',
  idempotent: false,
  input: z.object({
    ...commonInput,
    tool: z.string().min(1).optional(),
    arguments: z.looseObject({}).optional(),
  }),
} as const;

/** Apart from the others, since a client that runs unattended refuses whatever may destroy. */
export const DESTRUCTIVE_TOOLS = {
  name: 'destructive_tools',
  description: 'Use to call a tool that more_tools marks with !, which deletes or replaces data.',
  effect: 'destroys',
  idempotent: false,
  input: MORE_TOOLS.input,
} as const;

/** Every tool outside the short list, by topic, with enough to call most of them at once. */
export function listTools(operations: Operation[]): string {
  const others = operations.filter(({ audience }) => audience !== 'core');
  const lines = others.flatMap(({ name, topic, input, description, effect }, index) => [
    ...(topic && topic !== others[index - 1]?.topic ? [`# ${topic}`] : []),
    `${name}(${toolSchemaOf(input).required?.join(', ') ?? ''})${effect === 'destroys' ? '!' : ''}: ${purposeIn(description)}`,
  ]);
  const hint =
    'Required arguments are in brackets. Pass tool and arguments to call one, or tool alone for ' +
    `its whole schema. Those marked ! are called through ${DESTRUCTIVE_TOOLS.name}.`;
  return [hint, ...lines].join('\n');
}

/** A description begins "Use to" and a purpose, or else with an occasion, which needs what follows. */
function purposeIn(description: string): string {
  const rest = description.startsWith('Use to ') ? /[.:]( .*)?$/s : /\.( .*)?$/s;
  return description.replace(/^Use (to )?/, '').replace(rest, '');
}

/** Agents often give a tool's arguments beside its name, and not inside `arguments`. */
export function nested(raw: object): object {
  const { tool, arguments: inner, ...rest } = raw as Record<string, unknown>;
  const isFlat = inner === undefined && Object.keys(rest).some((name) => !(name in commonInput));
  return tool !== undefined && isFlat ? { tool, arguments: rest } : raw;
}

export function describeTool({ name, description, effect, input }: Operation): string {
  const gateway = effect === 'destroys' ? DESTRUCTIVE_TOOLS : MORE_TOOLS;
  return [
    `${name} (${effect}): ${description}`,
    `Arguments: ${JSON.stringify(toolSchemaOf(input))}`,
    `To call it, give ${gateway.name} the tool "${name}" and arguments, {} if there are none.`,
  ].join('\n');
}
