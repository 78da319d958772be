import { createServer } from 'node:http';
import type { Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Engine } from '../engine/engine';
import { Lifetime } from '../platform/lifetime';
import { serveOpenBrain } from './brain-api';
import { listen } from './listen';
import type { McpEndpoint } from './mcp/endpoint';
import { createRoutes } from './routes';
import { publishServerInfo } from './server-info';
import { loadToken } from './token';
import { acceptUpgrades, PortRequest } from './upgrades';
import { signInUrlOf } from './wire';

export interface ServerOptions {
  /** Exactly this port, or any free one for 0. Without it: the setting, or a free one if taken. */
  port?: number;
  /** Called on `cairn stop`. It must close the server and the engine, and end the process. */
  onStop: () => void;
}

export interface RunningServer {
  port: number;
  token: string;
  /** Opens the interface in a browser, signed in. */
  signInUrl: string;
  close(): Promise<void>;
}

/** Longer than clients keep an idle connection, so that they never reuse one as it closes. */
const KEEP_ALIVE_MS = 120_000;

/** Serves the engine on loopback, and tells clients where through `server.json`. */
export async function startServer(engine: Engine, options: ServerOptions): Promise<RunningServer> {
  const { home, log, settings } = engine.platform;
  const token = loadToken(home);
  const lifetime = new Lifetime();
  const sockets = new Set<Socket>();

  // The MCP SDK takes longer to load than the rest of the port, and `cairn index` never needs it.
  let mcp: Promise<McpEndpoint> | undefined;
  const loadMcp = (): Promise<McpEndpoint> =>
    (mcp ??= import('./mcp/endpoint').then(({ createMcpEndpoint }) => createMcpEndpoint(engine)));

  const routes = createRoutes(engine, token, loadMcp, (asker) => {
    // The system closes this connection when the process ends, which is what the asker waits for.
    sockets.delete(asker.unref());
    setImmediate(options.onStop);
  });
  // The process may be Electron's, whose `Request` and `Response` are not ours to replace.
  const answer = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  const server = createServer({ IncomingMessage: PortRequest, keepAliveTimeout: KEEP_ALIVE_MS });
  server.on('request', (request, response) => void answer(request, response));
  server.on('upgrade', acceptUpgrades(engine, token, loadMcp));
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });

  const port = await (options.port === undefined
    ? listen(server, settings.current.port).catch(() => listen(server, 0))
    : listen(server, options.port));
  server.on('error', (error) => log.error('The port failed', error));
  lifetime.defer(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });

  try {
    lifetime.defer(() => engine.openPorts.stopServing());
    await engine.openPorts
      .serveWith((brainId, wanted) => serveOpenBrain(engine, brainId, wanted))
      .catch((error) => log.error("The brains' own ports could not be opened", error));
    lifetime.defer(publishServerInfo(home, port, token));
  } catch (error) {
    await lifetime.close();
    throw error;
  }
  log.info('Listening', { port });
  return { port, token, signInUrl: signInUrlOf(port, token), close: () => lifetime.close() };
}
