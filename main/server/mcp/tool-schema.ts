import type { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from '../../platform/operations/input';
import { commonInput } from '../../platform/operations/operation';
import type { ToolSet } from '../wire';

/** The short list does without these, though its tools take them. A path picks a worktree too. */
const RARE_ARGUMENTS = ['branch', 'possible', 'incremental', 'embed', 'history'];

/**
 * An operation's input as agents are shown it. A tool list rides on every request to a model, so
 * it leaves out what goes without saying. An error names any bound that a call breaks.
 */
export function toolSchemaOf(input: z.ZodObject, toolSet: ToolSet): JsonSchema {
  const schema = withoutTheObvious(jsonSchemaOf(input));
  if (toolSet === 'all') return schema;

  const properties: Record<string, JsonSchema> = {};
  for (const [name, field] of fieldsOf(schema)) {
    if (RARE_ARGUMENTS.includes(name) && !schema.required?.includes(name)) continue;
    // The server's instructions explain this one, once for all tools.
    const isCommon = field.description === commonInput.repo_id.description;
    properties[name] = isCommon ? { type: field.type } : field;
  }
  return { ...schema, properties };
}

function withoutTheObvious(schema: JsonSchema): JsonSchema {
  const slim = { ...schema };
  delete slim.minLength;
  delete slim.maxLength;
  if (slim.type === 'integer' && (slim.minimum === 0 || slim.minimum === 1)) delete slim.minimum;
  if (slim.default === false || slim.default === 0) delete slim.default;
  if (slim.items) slim.items = withoutTheObvious(slim.items as JsonSchema);
  if (slim.properties) {
    const fields = fieldsOf(slim).map(([name, field]) => [name, withoutTheObvious(field)] as const);
    slim.properties = Object.fromEntries(fields);
  }
  return slim;
}

function fieldsOf({ properties = {} }: JsonSchema): [string, JsonSchema][] {
  return Object.entries(properties) as [string, JsonSchema][];
}
