import { groupBy } from '../platform/collections';
import { ERROR_STATUS } from '../platform/errors';
import { ALIASES, describeValues, jsonSchemaOf, type JsonSchema } from '../platform/registry/input';
import { commonInput, type Operation } from '../platform/registry/operation';

const INTRODUCTION = `# Operations

Each operation is at \`POST /v1/<name>\` and \`cairn call <name>\`, and those for agents are also MCP
tools. All of them accept \`repo_id\`, \`agent_id\` and \`session_id\`; [the interface](interface.md)
explains these, and how to name a symbol.

\`npm run docs\` writes this page from the operations' own declarations. Do not edit it by hand.`;

const SECTIONS: Record<Operation['audience'], string> = {
  core: '## Core tools\n\nThese are in both MCP tool lists.',
  agent:
    '## More tools\n\nThese are in the full list. The core list reaches them by `more_tools`, or by\n`destructive_tools` if they delete or replace data.',
  window: '## For the window\n\nThese are not MCP tools.',
};

const EFFECTS: Record<Operation['effect'], string> = {
  reads: 'Only reads.',
  writes: 'Writes.',
  destroys: 'Deletes data.',
};

/** The Markdown of `docs/operations.md`. */
export function referenceFor(operations: readonly Operation[]): string {
  const sections = Object.entries(SECTIONS).flatMap(([audience, heading]) => [
    heading,
    ...operations.filter((operation) => operation.audience === audience).map(entryFor),
  ]);
  return `${[INTRODUCTION, ...sections, ...aliases(), ...errors()].join('\n\n')}\n`;
}

function entryFor({ name, description, effect, input }: Operation): string {
  const common: Record<string, unknown> = commonInput;
  const schema = jsonSchemaOf(input);
  const own = Object.entries(schema.properties ?? {}).filter(
    ([field]) => input.shape[field] !== common[field],
  );
  const rows = rowsFor({ ...schema, properties: Object.fromEntries(own) });
  const table = ['| Argument | Takes | Default | Notes |', '| - | - | - | - |', ...rows];
  return [
    `### \`${name}\``,
    `${escaped(description)} ${EFFECTS[effect]}`,
    ...(rows.length > 0 ? [table.join('\n')] : []),
  ].join('\n\n');
}

/** An object's fields follow it, as `gate.verified` or `steps[].files`. */
function rowsFor({ properties = {}, required = [] }: JsonSchema, prefix = ''): string[] {
  return Object.entries(properties as Record<string, JsonSchema>).flatMap(([field, schema]) => [
    rowFor(prefix + field, schema, required.includes(field)),
    ...(schema.items
      ? rowsFor(schema.items as JsonSchema, `${prefix}${field}[].`)
      : rowsFor(schema, `${prefix}${field}.`)),
  ]);
}

function rowFor(field: string, schema: JsonSchema, isRequired: boolean): string {
  const fallback = schema.default === undefined ? '' : `\`${JSON.stringify(schema.default)}\``;
  const cells = [
    `\`${field}\``,
    describeValues(schema),
    isRequired ? 'required' : fallback,
    escaped(schema.description ?? ''),
  ];
  return `| ${cells.join(' | ')} |`;
}

function aliases(): string[] {
  const rows = [...ALIASES].map(([alias, fields]) => `| \`${alias}\` | ${asCode(fields)} |`);
  return [
    '## Aliases',
    'These are accepted where an operation has no argument of that name.',
    ['| Alias | For |', '| - | - |', ...rows].join('\n'),
  ];
}

function errors(): string[] {
  const byStatus = groupBy(Object.entries(ERROR_STATUS), ([, status]) => status);
  const rows = [...byStatus].map(
    ([status, entries]) => `| ${status} | ${asCode(entries.map(([code]) => code))} |`,
  );
  return ['## Errors', ['| HTTP status | `code` |', '| - | - |', ...rows].join('\n')];
}

function asCode(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

function escaped(text: string): string {
  return text.replace(/[|<*]/g, '\\$&');
}
