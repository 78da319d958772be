import { z } from 'zod';
import { commonInput, type Operation } from '../../platform/operations/operation';
import { clipped } from '../../platform/wording';
import { DEFAULT_ANSWER_CHARS } from './answer-size';
import { toolSchemaOf } from './tool-schema';

/** The short list's way to every other tool. Its effect is that of the most drastic of them. */
export const MORE_TOOLS = {
  name: 'more_tools',
  description:
    'Use when no listed tool fits. With no arguments, lists the other Cairn tools. With tool, ' +
    "gives that tool's arguments. With tool and arguments ({} for none), calls it.",
  effect: 'destroys',
  idempotent: false,
  input: z.object({
    ...commonInput,
    tool: z.string().min(1).optional(),
    arguments: z.looseObject({}).optional(),
  }),
} as const;

/** Every tool outside the short list is named, however many there are: descriptions give way. */
export function listTools(operations: Operation[]): string {
  const others = operations.filter(({ audience }) => audience !== 'core');
  const hint = 'Pass tool to see its arguments, or tool and arguments to call it.';
  const lineLength = Math.floor((DEFAULT_ANSWER_CHARS - hint.length) / others.length) - 1;
  const lines = others.map(({ name, description }) => `${name}: ${description}`);
  return [...lines.map((line) => clipped(line, lineLength)), hint].join('\n');
}

export function describeTool({ name, description, effect, input }: Operation): string {
  return [
    `${name} (${effect}): ${description}`,
    `Arguments: ${JSON.stringify(toolSchemaOf(input, 'all'))}`,
    `To call it, pass tool "${name}" and arguments, {} if there are none.`,
  ].join('\n');
}
