import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { HttpBindings } from '@hono/node-server';
import { createMcpHandler, type McpServerFactory } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { Engine } from '../../engine/engine';
import { CairnError, ERROR_STATUS } from '../../platform/errors';
import { readJson } from '../request';
import { MAX_BYTES_HEADER, MCP_STREAM_PROTOCOL } from '../wire';
import { rpcFailure } from './rpc-failure';
import { serverFactory } from './server-factory';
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

export function createMcpEndpoint(engine: Engine): McpEndpoint {
  const { registry, platform, mcpCallers, ledger } = engine;
  const toolbox = new Toolbox(registry, platform.log, ledger);
  // The handler shows its factory only the `Request`, and the factory needs Node's own.
  const factories = new WeakMap<Request, McpServerFactory>();
  const handler = createMcpHandler((context) => factories.get(context.requestInfo!)!(context));

  return {
    async answer({ incoming }, request) {
      try {
        const createServer = serverFactory(toolbox, mcpCallers, incoming);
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
      const createServer = serverFactory(toolbox, mcpCallers, incoming);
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

function emptyRequest(): CairnError {
  return new CairnError('invalid_json', 'The request is empty.', 'Send one JSON-RPC message.');
}
