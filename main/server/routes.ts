import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import type { Engine } from '../engine/engine';
import { CairnError, ERROR_STATUS } from '../platform/errors';
import { VERSION } from '../platform/installation';
import { clipped } from '../platform/wording';
import { brainApi } from './brain-api';
import { requireLocal, requireToken } from './guards';
import { interfaceFiles } from './interface-files';
import type { McpEndpoint } from './mcp/endpoint';
import { describeApi } from './openapi';
import { readJson, workingFolderOf } from './request';
import { proofOf } from './token';
import { TRANSPORT_HEADER } from './wire';

type Port = { Bindings: HttpBindings };

/** Every HTTP route, behind its guards. `stop` is given the connection that asked for it. */
export function createRoutes(
  engine: Engine,
  token: string,
  loadMcp: () => Promise<McpEndpoint>,
  stop: (asker: Socket) => void,
): Hono<Port> {
  const { registry, platform } = engine;
  const routes = new Hono<Port>();

  // It comes before the shared guards, as its refusals have a form of their own.
  const guardApi = (request: IncomingMessage): void => {
    requireLocal(request);
    requireToken(request, token);
  };
  routes.route('/', brainApi(engine, { guard: guardApi, brainOf: (asked) => asked }));

  routes.use(guard(({ env }) => requireLocal(env.incoming)));
  for (const path of ['/v1/*', '/mcp', '/ws', '/stop']) {
    routes.use(
      path,
      guard(({ env }) => requireToken(env.incoming, token)),
    );
  }

  routes
    .post('/v1/:operation', async (context) => {
      const { req, env } = context;
      const input = await readJson(env.incoming, platform.settings.current.max_request_bytes);
      const readsText = env.incoming.headers.accept === 'text/plain';
      const answer = await registry.call(req.param('operation'), input, {
        transport: env.incoming.headers[TRANSPORT_HEADER] === 'window' ? 'window' : 'http',
        isPerson: env.incoming.headers[TRANSPORT_HEADER] === 'person',
        cwd: workingFolderOf(env.incoming),
        readsText,
        signal: req.raw.signal,
      });
      return readsText ? context.text(answer.toText()) : context.json(answer.result ?? {});
    })
    .all(onlyFor('POST'));

  routes.all('/mcp', async (context) => {
    return (await loadMcp()).answer(context.env, context.req.raw);
  });

  routes
    .post('/stop', ({ env: { incoming, outgoing } }) => {
      // With neither a length nor chunks, the answer ends when its connection does.
      outgoing.removeHeader('transfer-encoding');
      outgoing.writeHead(200, { 'content-type': 'application/json', connection: 'close' });
      outgoing.write(JSON.stringify({ stopped: true, pid: process.pid }));
      stop(incoming.socket);
      return RESPONSE_ALREADY_SENT;
    })
    .all(onlyFor('POST'));

  routes
    .get('/health', (context) => {
      const challenge = context.req.query('challenge');
      const port = context.env.incoming.socket.localPort ?? 0;
      const proof = challenge ? proofOf(token, port, challenge) : undefined;
      return context.json({ status: 'ok', version: VERSION, proof });
    })
    .all(onlyFor('GET'));

  routes
    .get('/openapi.json', (context) => context.json(describeApi(registry.operations)))
    .all(onlyFor('GET'));

  routes.all('/ws', () => {
    throw new CairnError('invalid_params', '/ws is a WebSocket.', 'Connect to it with ws://.');
  });

  routes.route('/', interfaceFiles());
  routes.all('/', onlyFor('GET'));

  routes.notFound(({ req }) => {
    throw new CairnError(
      'not_found',
      `There is no route ${clipped(req.path, 80)}.`,
      'Operations are at POST /v1/<operation>. GET /openapi.json lists them.',
    );
  });

  routes.onError((thrown, context) => {
    if (!(thrown instanceof CairnError)) platform.log.error(`${context.req.path} failed`, thrown);
    const error = CairnError.from(thrown);
    if (error.code === 'unauthorized') context.header('www-authenticate', 'Bearer');
    return context.json({ error: error.toBody() }, ERROR_STATUS[error.code]);
  });
  return routes;
}

function guard(check: (context: Context<Port>) => void): MiddlewareHandler<Port> {
  return (context, next) => {
    check(context);
    return next();
  };
}

function onlyFor(method: string): (context: Context<Port>) => never {
  return (context) => {
    context.header('allow', method);
    throw new CairnError(
      'method_not_allowed',
      `${clipped(context.req.path, 80)} does not take ${context.req.method}.`,
      `Use ${method}.`,
    );
  };
}
