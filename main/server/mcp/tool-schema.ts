import type { z } from 'zod';
import { jsonSchemaOf, type JsonSchema } from '../../platform/registry/input';

/** The optional arguments that the core list shows, besides `repo_id`. Its tools take all theirs. */
const USUAL_ARGUMENTS: Record<string, string[]> = {
  get_context: ['budget_tokens'],
  find_code: ['file_path', 'limit', 'offset'],
  get_symbol_context: ['limit'],
  get_source_window: ['symbol', 'file_path', 'start_line', 'end_line'],
  find_references: ['limit', 'offset'],
  get_impact: ['limit', 'offset'],
  get_diff_impact: ['base', 'limit'],
  remember: ['type', 'supersedes', 'scope'],
  read_memory: ['offset'],
  recall: ['query', 'since', 'limit'],
  index_directory: ['wait'],
  more_tools: ['tool', 'arguments'],
  destructive_tools: ['tool', 'arguments'],
};

const BOUNDS = ['minLength', 'maxLength', 'minItems', 'maxItems'] as const;
const NOT_BLANK = '\\S';
const EMPTY_DEFAULTS = ['false', '0', '""', '[]'];

/**
 * An operation's input as agents are shown it. A tool list rides on every request to a model, so
 * it leaves out what goes without saying. An error names any bound that a call breaks.
 */
export function toolSchemaOf(input: z.ZodObject): JsonSchema {
  const schema = withoutTheObvious(jsonSchemaOf(input));
  // The caller's session gives these. Where none is known, an error asks for them.
  schema.required = schema.required?.filter((name) => name !== 'agent_id' && name !== 'session_id');
  if (schema.required?.length === 0) delete schema.required;
  return schema;
}

/** The same for the core list. `more_tools` gives the whole schema of these tools too. */
export function coreSchemaOf(tool: string, input: z.ZodObject): JsonSchema {
  const schema = toolSchemaOf(input);
  const shown = [...(schema.required ?? []), ...(USUAL_ARGUMENTS[tool] ?? [])];
  const fields = fieldsOf(schema).filter(([name]) => shown.includes(name));
  return { ...schema, properties: { ...Object.fromEntries(fields), repo_id: { type: 'string' } } };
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
