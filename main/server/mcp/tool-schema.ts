import type { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from '../../platform/registry/input';
import { commonInput } from '../../platform/registry/operation';
import type { ToolSet } from '../wire';

/** The short list does without these, though its tools take them. A path picks a worktree too. */
const RARE_ARGUMENTS = ['branch', 'possible', 'incremental', 'embed', 'history'];

const BOUNDS = ['minLength', 'maxLength', 'minItems', 'maxItems'] as const;
const NOT_BLANK = '\\S';
const EMPTY_DEFAULTS = ['false', '0', '""', '[]'];

/**
 * An operation's input as agents are shown it. A tool list rides on every request to a model, so
 * it leaves out what goes without saying. An error names any bound that a call breaks.
 */
export function toolSchemaOf(input: z.ZodObject, toolSet: ToolSet): JsonSchema {
  const schema = withoutTheObvious(jsonSchemaOf(input));
  // The caller's session gives these. Where none is known, an error asks for them.
  schema.required = schema.required?.filter((name) => name !== 'agent_id' && name !== 'session_id');
  if (schema.required?.length === 0) delete schema.required;
  if (toolSet === 'all') return schema;

  const properties: Record<string, JsonSchema> = {};
  for (const [name, field] of fieldsOf(schema)) {
    if (RARE_ARGUMENTS.includes(name) && !schema.required?.includes(name)) continue;
    // Some clients show their model none of the server's instructions, so this must do alone.
    const isCommon = field.description === commonInput.repo_id.description;
    properties[name] = isCommon ? { ...field, description: 'Only if not your own.' } : field;
  }
  return { ...schema, properties };
}

function withoutTheObvious(schema: JsonSchema): JsonSchema {
  // Some clients refuse a choice of types, so such a field is shown as its first.
  const { anyOf, ...rest } = schema;
  const slim = { ...anyOf?.[0], ...rest };
  for (const bound of BOUNDS) delete slim[bound];
  if (slim.pattern === NOT_BLANK) delete slim.pattern;
  if (slim.type === 'integer' && (slim.minimum === 0 || slim.minimum === 1)) delete slim.minimum;
  if (EMPTY_DEFAULTS.includes(JSON.stringify(slim.default))) delete slim.default;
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
