import { describeValues, jsonSchemaOf, type JsonSchema } from '../platform/registry/input';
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
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

function entryFor({ name, description, effect, input }: Operation): string {
  const { properties = {}, required = [] } = jsonSchemaOf(input);
  const common: Record<string, unknown> = commonInput;
  const rows = Object.entries(properties)
    .filter(([field]) => input.shape[field] !== common[field])
    .map(([field, schema]) => rowFor(field, schema as JsonSchema, required.includes(field)));
  const table = ['| Argument | Takes | Default | Notes |', '| - | - | - | - |', ...rows];
  return [
    `### \`${name}\``,
    `${escaped(description)} ${EFFECTS[effect]}`,
    ...(rows.length > 0 ? [table.join('\n')] : []),
  ].join('\n\n');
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

function escaped(text: string): string {
  return text.replace(/[|<*]/g, '\\$&');
}
