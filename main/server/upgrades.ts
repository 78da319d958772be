import { IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Engine } from '../engine/engine';
import { CairnError, ERROR_STATUS } from '../platform/errors';
import { requireLocal, requireToken } from './guards';
import type { McpEndpoint } from './mcp/endpoint';
import { urlOf } from './request';
import { MCP_STREAM_PROTOCOL } from './wire';

type UpgradeListener = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

const PROTOCOLS = ['websocket', MCP_STREAM_PROTOCOL];

/** Takes the connections that leave HTTP, behind the same guards as the routes. */
export function acceptUpgrades(
  engine: Engine,
  token: string,
  loadMcp: () => Promise<McpEndpoint>,
): UpgradeListener {
  const { events, log } = engine.platform;

  async function accept(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    requireLocal(request);
    const url = urlOf(request);
    if (url.pathname === '/ws') {
      requireToken(request, token, url.searchParams.get('token') ?? undefined);
      const { streamEvents } = await import('./event-stream');
      streamEvents(events, request, socket, head);
    } else if (url.pathname === '/mcp' && request.headers.upgrade === MCP_STREAM_PROTOCOL) {
      requireToken(request, token);
      (await loadMcp()).stream(request, socket, head);
    } else {
      throw new CairnError('not_found', 'There is no WebSocket here.', 'Events are at /ws.');
    }
  }

  return (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    accept(request, socket, head).catch((thrown: unknown) => {
      if (!(thrown instanceof CairnError)) log.error('An upgrade failed', thrown);
      refuse(socket, CairnError.from(thrown));
    });
  };
}

/**
 * Node hands every request with an `Upgrade` header to the upgrade listener, but some HTTP clients,
 * Java's among them, offer `h2c` on ordinary calls. This request ignores offers that we do not take.
 */
export class PortRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && PROTOCOLS.includes(this.headers.upgrade?.toLowerCase() ?? '');
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

function refuse(socket: Duplex, error: CairnError): void {
  const status = ERROR_STATUS[error.code];
  const body = JSON.stringify({ error: error.toBody() });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
