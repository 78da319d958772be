import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { HttpBindings } from '@hono/node-server';
import { createMcpHandler, Server, type McpServerFactory } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { Engine } from '../../engine/engine';
import { CairnError, ERROR_STATUS } from '../../platform/errors';
import { VERSION } from '../../platform/installation';
import { clipped } from '../../platform/wording';
import { readJson, urlOf, workingFolderOf } from '../request';
import {
  AGENT_HINT,
  MAX_BYTES_HEADER,
  MCP_STREAM_PROTOCOL,
  TOOL_SETS,
  type ToolSet,
} from '../wire';
import { CORE_INSTRUCTIONS, INSTRUCTIONS } from './instructions';
import { rpcFailure } from './rpc-failure';
import { Toolbox } from './toolbox';

/** MCP for clients of every revision. The guards stand in front of it. */
export interface McpEndpoint {
  /** Streamable HTTP. It keeps no session, so a client carries on after a restart. */
  answer(exchange: HttpBindings, request: Request): Promise<Response>;
  /** The bridge's connection, on which a call costs no HTTP exchange. */
  stream(incoming: IncomingMessage, socket: Duplex, head: Buffer): void;
}

/** The SDK counts a whole read against its limit, and a read may run into the next message. */
const READ_SLACK_BYTES = 128 * 1024;

export function createMcpEndpoint({ registry, platform }: Engine): McpEndpoint {
  const toolbox = new Toolbox(registry, platform.log);
  // The handler shows its factory only the `Request`, and the factory needs Node's own.
  const factories = new WeakMap<Request, McpServerFactory>();
  const handler = createMcpHandler((context) => factories.get(context.requestInfo!)!(context));

  return {
    async answer({ incoming }, request) {
      try {
        const createServer = serverFactory(toolbox, incoming);
        const parsedBody = await readJson(incoming, platform.settings.current.max_request_bytes);
        if (request.method === 'POST' && parsedBody === undefined) throw emptyRequest();
        factories.set(request, createServer);
        return await handler.fetch(request, { parsedBody });
      } catch (error) {
        if (!(error instanceof CairnError)) throw error;
        const headers = { 'content-type': 'application/json' };
        return new Response(rpcFailure(null, error), { status: ERROR_STATUS[error.code], headers });
      }
    },

    stream(incoming, socket, head) {
      const createServer = serverFactory(toolbox, incoming);
      const maxBytes = platform.settings.current.max_request_bytes;
      socket.write(
        'HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n' +
          `Upgrade: ${MCP_STREAM_PROTOCOL}\r\n${MAX_BYTES_HEADER}: ${maxBytes}\r\n\r\n`,
      );
      socket.unshift(head);
      const maxBufferSize = maxBytes + READ_SLACK_BYTES;
      const transport = new StdioServerTransport(socket, socket, { maxBufferSize });
      serveStdio(createServer, { transport });
      const endServing = transport.onclose;
      transport.onclose = () => {
        endServing?.();
        socket.destroy();
      };
    },
  };
}

/**
 * Over HTTP the factory runs for each request, so it only wires two handlers to lists made once.
 * The SDK's `McpServer` would register every tool again, and validate before the registry could.
 */
function serverFactory(toolbox: Toolbox, incoming: IncomingMessage): McpServerFactory {
  const toolSet = toolSetOf(incoming);
  const cwd = workingFolderOf(incoming);
  const instructions = toolSet === 'core' ? CORE_INSTRUCTIONS : INSTRUCTIONS;
  return () => {
    const server = new Server(
      { name: 'cairn', title: 'Cairn', version: VERSION },
      { capabilities: { tools: {} }, instructions },
    );
    server.setRequestHandler('tools/list', () => ({ tools: toolbox.lists[toolSet] }));
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
      toolbox.call(params.name, params.arguments ?? {}, {
        transport: 'mcp',
        readsText: true,
        agentId: agentHintIn(params._meta),
        client: server.getClientVersion()?.name,
        cwd,
        signal: mcpReq.signal,
      }),
    );
    return server;
  };
}

function agentHintIn(meta: Record<string, unknown> | undefined): string | undefined {
  const hint = meta?.[AGENT_HINT];
  return typeof hint === 'string' ? hint : undefined;
}

function emptyRequest(): CairnError {
  return new CairnError('invalid_json', 'The request is empty.', 'Send one JSON-RPC message.');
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
