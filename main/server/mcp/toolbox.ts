import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { Engine } from '../../engine/engine';
import { CairnError } from '../../platform/errors';
import type { Logger } from '../../platform/log';
import { jsonSchemaOf, readInput } from '../../platform/registry/input';
import type { Caller, Operation } from '../../platform/registry/operation';
import type { Registry } from '../../platform/registry/registry';
import { clipped, likelyMeant } from '../../platform/wording';
import { errorText } from '../../platform/error-text';
import type { ToolSet } from '../wire';
import { withinBudget } from './answer-size';
import { describeTool, DESTRUCTIVE_TOOLS, listTools, MORE_TOOLS, nested } from './more-tools';
import { coreSchemaOf, toolSchemaOf } from './tool-schema';

const GATEWAYS = [MORE_TOOLS, DESTRUCTIVE_TOOLS];

/** The registry as agents see it. Operations for the window are out of its reach. */
export class Toolbox {
  private readonly lists: Record<ToolSet, Tool[]>;
  private readonly operations: Map<string, Operation>;

  constructor(
    private readonly registry: Registry,
    private readonly log: Logger,
    private readonly ledger: Engine['ledger'],
  ) {
    const all = registry.operations.filter(({ audience }) => audience !== 'window');
    const core = all.filter(({ audience }) => audience === 'core');
    this.operations = new Map(all.map((operation) => [operation.name, operation]));
    this.lists = {
      all: all.map((each) => toolOf(each, 'all')),
      core: [...core, ...GATEWAYS].map((each) => toolOf(each, 'core')),
    };
  }

  /** A client lists the tools once for each session, whose every request then carries them. */
  list(toolSet: ToolSet, instructions: string, caller: Caller): Tool[] {
    const tools = this.lists[toolSet];
    const answerCharacters = JSON.stringify(tools).length + instructions.length;
    this.ledger.spent(caller, { kind: 'standing', tool: 'tools/list', answerCharacters });
    return tools;
  }

  /** Text alone: given JSON too, some clients show the model only that. */
  async call(name: string, input: object, caller: Caller): Promise<CallToolResult> {
    try {
      const text = await (GATEWAYS.some((gateway) => gateway.name === name)
        ? this.moreTools(name, input, caller)
        : this.run(name, input, caller));
      return { content: [{ type: 'text', text }] };
    } catch (thrown) {
      if (!(thrown instanceof CairnError)) this.log.error(`The tool ${name} failed`, thrown);
      const error = CairnError.from(thrown).toBody();
      const text = withinBudget(`${error.code}: ${errorText(error)}`);
      // A model takes an error as a reason to call again, which these answers are there to spare.
      return { content: [{ type: 'text', text }], ...(!error.answers && { isError: true }) };
    }
  }

  private async run(name: string, input: object, caller: Caller): Promise<string> {
    const operation = this.require(name);
    const takes = Object.keys(operation.input.shape);
    const answer = await this.registry.call(
      name,
      { ...idsOf(caller, operation, input), ...input },
      caller,
    );
    return withinBudget(answer.toText(), { input, takes, answer });
  }

  private async moreTools(gateway: string, raw: object, caller: Caller): Promise<string> {
    const { tool, arguments: input, ...common } = readInput(MORE_TOOLS.input, nested(raw));
    const charged = (text: string): string => {
      this.ledger.spent(caller, { kind: 'call', tool: gateway, answerCharacters: text.length });
      return text;
    };
    if (tool !== undefined) {
      const operation = this.require(tool);
      if (input === undefined) return charged(describeTool(operation));
      if (operation.effect === 'destroys' && gateway !== DESTRUCTIVE_TOOLS.name) {
        const fix = `Give ${DESTRUCTIVE_TOOLS.name} the same arguments.`;
        throw new CairnError('refused', `${tool} deletes or replaces data.`, fix);
      }
      return this.run(tool, { ...common, ...input }, caller);
    }
    if (input === undefined) return charged(listTools([...this.operations.values()]));
    throw new CairnError(
      'invalid_params',
      'The argument "tool" is missing.',
      'Give "tool" as the name of the tool that these arguments are for.',
    );
  }

  private require(name: string): Operation {
    const operation = this.operations.get(name);
    if (operation) return operation;
    const names = [...this.operations.keys()];
    const meant = likelyMeant(name, names);
    throw new CairnError(
      'unknown_operation',
      `There is no tool "${clipped(name, 80)}".`,
      meant ? `Did you mean ${meant}?` : `The tools are: ${names.join(', ')}.`,
    );
  }
}

/** An optional `agent_id` may be a filter, so the caller's own is given only where one is needed. */
function idsOf(
  { sessionId, agentId }: Caller,
  { input, effect }: Operation,
  given: object,
): object {
  // With both ids a session takes that name, which a look at another agent's state must not do.
  if (sessionId === undefined || (effect === 'reads' && 'agent_id' in given)) return {};
  const needsAgent = jsonSchemaOf(input).required?.includes('agent_id');
  return { session_id: sessionId, ...(needsAgent && { agent_id: agentId }) };
}

function toolOf(operation: Omit<Operation, 'run' | 'toText' | 'audience'>, toolSet: ToolSet): Tool {
  const { name, description, input } = operation;
  const schema = toolSet === 'core' ? coreSchemaOf(name, input) : toolSchemaOf(input);
  return {
    name,
    description,
    inputSchema: schema as Tool['inputSchema'],
    annotations: {
      readOnlyHint: operation.effect === 'reads',
      destructiveHint: operation.effect === 'destroys',
      idempotentHint: operation.idempotent,
      openWorldHint: false,
    },
  };
}
