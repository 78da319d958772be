import type { IncomingMessage } from 'node:http';
import {
  CLIENT_INFO_META_KEY,
  Server,
  type McpServerFactory,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { McpCallers } from '../../engine/mcp-callers';
import { CairnError } from '../../platform/errors';
import { VERSION } from '../../platform/installation';
import { objectIn, parseObject } from '../../platform/json';
import { clipped } from '../../platform/wording';
import { urlOf, workingFolderOf } from '../request';
import { AGENT_HINT, BRIDGE_PARAMETER, TOOL_SETS, type ToolSet } from '../wire';
import { CORE_INSTRUCTIONS, INSTRUCTIONS } from './instructions';
import type { Toolbox } from './toolbox';

const PROGRESS_MS = 500;

/**
 * Over HTTP the factory runs for each request, so it only wires two handlers to lists made once.
 * The SDK's `McpServer` would register every tool again, and validate before the registry could.
 */
export function serverFactory(
  toolbox: Toolbox,
  callers: McpCallers,
  incoming: IncomingMessage,
): McpServerFactory {
  const toolSet = toolSetOf(incoming);
  const cwd = workingFolderOf(incoming);
  const bridge = parseObject(urlOf(incoming).searchParams.get(BRIDGE_PARAMETER) ?? '');
  const identify = callers(cwd, objectIn(bridge?.sessions));
  const instructions = toolSet === 'core' ? CORE_INSTRUCTIONS : INSTRUCTIONS;
  return () => {
    const server = new Server(
      { name: 'cairn', title: 'Cairn', version: VERSION },
      { capabilities: { tools: {} }, instructions },
    );
    const clientOf = ({ envelope }: ServerContext['mcpReq']): string | undefined => {
      // From revision 2026-07-28 on, each request names its client.
      const named = objectIn(objectIn(envelope)[CLIENT_INFO_META_KEY]).name;
      return textOf(named) ?? server.getClientVersion()?.name ?? textOf(bridge?.client);
    };
    server.setRequestHandler('tools/list', (_, { mcpReq }) => {
      const caller = { transport: 'mcp', client: clientOf(mcpReq), cwd } as const;
      return { tools: toolbox.list(toolSet, instructions, caller) };
    });
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { name: tool, arguments: input = {}, _meta: meta = {} } = params;
      const client = clientOf(mcpReq);
      const stopReporting = reportProgress(tool, mcpReq);
      try {
        return await toolbox.call(tool, input, {
          transport: 'mcp',
          readsText: true,
          agentId: textOf(meta[AGENT_HINT]),
          client,
          cwd,
          signal: mcpReq.signal,
          ...(await identify({ client, tool, input, meta })),
        });
      } finally {
        stopReporting();
      }
    });
    return server;
  };
}

/** Some clients end a call that shows no sign of life, such as the first index of a large project. */
function reportProgress(tool: string, request: ServerContext['mcpReq']): () => void {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(() => {
    progress += PROGRESS_MS / 1000;
    const params = { progressToken, progress, message: `${tool} has run for ${progress} s` };
    request.notify({ method: 'notifications/progress', params }).catch(() => clearInterval(timer));
  }, PROGRESS_MS);
  return () => clearInterval(timer);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function toolSetOf(incoming: IncomingMessage): ToolSet {
  const asked = urlOf(incoming).searchParams.get('tools') ?? 'all';
  const toolSet = TOOL_SETS.find((name) => name === asked);
  if (toolSet) return toolSet;
  throw new CairnError(
    'invalid_params',
    `There is no tool list "${clipped(asked, 80)}".`,
    `Give "tools" as one of ${TOOL_SETS.join(', ')}.`,
  );
}
