import { z } from 'zod';
import { CairnError, type Cause, type Fix } from '../errors';
import { isObject } from '../json';
import { clipped, likelyMeant, tooLong } from '../wording';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Other names that callers use for a field, tried in order where a schema lacks that name. */
export const ALIASES = new Map([
  ['symbol_name', ['symbol', 'name']],
  ['name', ['symbol', 'tool']],
  ['symbol', ['name']],
  ['max_depth', ['depth']],
  ['last_n', ['limit']],
  ['process_id', ['process']],
  ['community_id', ['community']],
  ['task', ['task_id', 'prompt']],
  ['id', ['task_id']],
  ['algorithm', ['method']],
  ['metric', ['method']],
  ['path', ['file_path', 'resource']],
  ['file', ['file_path']],
  ['query', ['prompt', 'task']],
  ['prompt', ['task']],
  ['query_type', ['relation']],
  ['since', ['from']],
  ['until', ['to']],
  ['symbols', ['touched']],
  ['content', ['text']],
  ['question', ['text']],
]);

const EMPTY = 'A field that is needed is empty.';

const jsonSchemas = new WeakMap<z.ZodObject, JsonSchema>();

/** The schema that callers see: a plain object, in which fields with a default are optional. */
export function jsonSchemaOf(schema: z.ZodObject): JsonSchema {
  let json = jsonSchemas.get(schema);
  if (!json) {
    json = z.toJSONSchema(schema, { io: 'input', override: dropImpliedBounds });
    delete json.$schema;
    jsonSchemas.set(schema, json);
  }
  return json;
}

/**
 * Validates what a caller sent. Aliases are accepted, and so are numbers, booleans, lists and
 * objects sent as strings; anything else is an error that names the field and its valid values.
 */
export function readInput<Schema extends z.ZodObject>(
  schema: Schema,
  raw: unknown,
  noun = 'argument',
): z.output<Schema> {
  if (!isObject(raw)) {
    throw invalid(`The ${noun}s must be a JSON object.`, 'Send an object, such as {}.');
  }
  const fields = (jsonSchemaOf(schema).properties ?? {}) as Record<string, JsonSchema>;
  const given: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(raw)) {
    if (value === undefined) continue;
    const field = fieldNamed(key, Object.keys(fields), noun);
    const read = converted(value, fields[field]);
    if (field in given && given[field] !== read) {
      throw invalid(`"${field}" is given twice, under two names.`, `Send only "${field}".`, field);
    }
    given[field] = read;
  }

  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw explain(parsed.error.issues[0], jsonSchemaOf(schema), given, noun);
}

/** Follows the issue into lists and objects, to name the very value that is wrong. */
function explain(
  issue: z.core.$ZodIssue | undefined,
  schema: JsonSchema,
  given: unknown,
  noun: string,
): CairnError {
  const path = issue?.path ?? [];
  let field: JsonSchema | undefined = schema;
  let value = given;
  for (const step of path) {
    const inner: unknown =
      typeof step === 'number' ? field?.items : field?.properties?.[String(step)];
    field = inner as JsonSchema | undefined;
    value = (value as Record<PropertyKey, unknown> | null | undefined)?.[step];
  }

  const name = path.length === 1 ? String(path[0]) : z.core.toDotPath(path);
  const expected = describeValues(field);
  const fix = [`Give "${name}" as ${expected}${fieldsIn(field)}.`, field?.description ?? []]
    .flat()
    .join(' ');
  const top = String(path[0]);
  // A person sees no argument's name, only the field that holds the value.
  const cause = (forAgent: string, window: string): Cause => ({
    agent: `The ${noun} "${name}" ${forAgent}.`,
    window,
  });
  if (value === undefined) return invalid(cause('is missing', EMPTY), { agent: fix }, top);
  const shown = clipped(JSON.stringify(value), 80);
  if (issue?.code === 'custom' || issue?.code === 'invalid_format') {
    return invalid(cause(`cannot be ${shown}`, `${shown} is not valid here.`), issue.message, top);
  }
  const { minimum, maximum } = field ?? {};
  return new CairnError(
    'invalid_params',
    cause(
      `must be ${expected}, not ${shown}`,
      lengthFault(value, field) ?? `This must be ${expected}.`,
    ),
    { agent: fix },
    { field: top, ...((minimum ?? maximum) !== undefined && { minimum, maximum }) },
  );
}

function lengthFault(value: unknown, { maxLength = Infinity }: JsonSchema = {}) {
  if (typeof value !== 'string') return undefined;
  if (value.trim() === '') return EMPTY;
  return value.length > maxLength ? tooLong(value, maxLength) : undefined;
}

/** The fields of an object, or of a list's objects, since a caller may never have seen its schema. */
function fieldsIn(schema: JsonSchema | undefined): string {
  const { properties = {}, required = [] } = (schema?.items ?? schema ?? {}) as JsonSchema;
  const fields = Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) =>
    required.includes(name) ? `${name} (${describeValues(field)})` : `${name} (optional)`,
  );
  return fields.length > 0 ? ` with ${fields.join(', ')}` : '';
}

function fieldNamed(key: string, fields: string[], noun: string): string {
  const field = [key, ...(ALIASES.get(key) ?? [])].find((name) => fields.includes(name));
  if (field) return field;
  const meant = likelyMeant(key, fields);
  throw invalid(
    `There is no ${noun} "${clipped(key, 80)}".`,
    `${meant ? `Did you mean "${meant}"? ` : ''}Valid ${noun}s: ${fields.join(', ')}.`,
    key,
  );
}

/** Reads strings as the type that their field has, at every depth of the schema. */
function converted(given: unknown, field: JsonSchema | undefined): unknown {
  const value = fromString(given, field);
  if (Array.isArray(value) && field?.items) {
    return value.map((item) => converted(item, field.items as JsonSchema));
  }
  if (!isObject(value) || !field?.properties) return value;
  const fields = field.properties as Record<string, JsonSchema>;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, converted(inner, fields[key])]),
  );
}

function fromString(value: unknown, field: JsonSchema | undefined): unknown {
  if (typeof value !== 'string' || !field?.type || field.type === 'string') return value;
  try {
    return JSON.parse(value) ?? value;
  } catch {
    return value;
  }
}

/** Says in words what a field takes. */
export function describeValues(field: JsonSchema | undefined): string {
  if (field?.enum) return `one of ${field.enum.join(', ')}`;
  switch (field?.type) {
    case 'integer':
      return `a whole number${describeRange(field)}`;
    case 'number':
      return `a number${describeRange(field)}`;
    case 'boolean':
      return 'true or false';
    case 'array':
      return `a list, each item ${describeValues(field.items as JsonSchema | undefined)}`;
    case 'object':
      return 'an object';
    case 'string': {
      const text = field.minLength ? 'a non-empty string' : 'a string';
      return field.maxLength ? `${text} of at most ${field.maxLength} characters` : text;
    }
    default:
      return 'a JSON value';
  }
}

function describeRange({ minimum, maximum }: JsonSchema): string {
  if (minimum === undefined) return maximum === undefined ? '' : ` up to ${maximum}`;
  return maximum === undefined ? ` from ${minimum} up` : ` from ${minimum} to ${maximum}`;
}

/** zod spells out the range of safe integers, which would cost every agent tokens. */
function dropImpliedBounds({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}

function invalid(message: Cause, fix: Fix, field?: string): CairnError {
  return new CairnError('invalid_params', message, fix, { field });
}
