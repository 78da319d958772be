import { createServer, type IncomingMessage } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import type { Engine } from '../engine/engine';
import { CairnError, ERROR_STATUS } from '../platform/errors';
import { requireLocal, requireScript } from './guards';
import { listen } from './listen';
import { readJson } from './request';

type Port = { Bindings: HttpBindings };

interface Access {
  guard(request: IncomingMessage): void;
  /** The brain that a request means, given its `?repo_id=`. */
  brainOf(asked: string | undefined): string | undefined;
}

/** `POST /api`. Its scripts expect `error` to be a string, so the code and the fix stand beside it. */
export function brainApi({ registry, platform }: Engine, access: Access): Hono<Port> {
  const answer = async ({ req, env }: Context<Port>): Promise<unknown> => {
    access.guard(env.incoming);
    if (req.method !== 'POST') {
      throw new CairnError('method_not_allowed', `/api does not take ${req.method}.`, 'Use POST.');
    }
    const body = await readJson(env.incoming, platform.settings.current.max_request_bytes);
    const { action, params } = (body ?? {}) as { action?: unknown; params?: unknown };
    const repo_id = access.brainOf(req.query('repo_id') || undefined);
    const input = { action, params: params ?? undefined, repo_id };
    return (
      await registry.call('brain_action', input, { transport: 'http', signal: req.raw.signal })
    ).result;
  };

  return new Hono<Port>().all('/api', async (context) => {
    try {
      return context.json((await answer(context)) ?? {});
    } catch (thrown) {
      if (!(thrown instanceof CairnError)) platform.log.error('/api failed', thrown);
      const { message, code, fix } = CairnError.from(thrown);
      if (code === 'unauthorized') context.header('www-authenticate', 'Bearer');
      if (code === 'method_not_allowed') context.header('allow', 'POST');
      return context.json({ error: message, code, fix }, ERROR_STATUS[code]);
    }
  });
}

/** One brain's `/api`, and nothing else, on a port of its own that asks for no token. */
export async function serveOpenBrain(
  engine: Engine,
  brainId: string,
  wanted: number,
): Promise<{ port: number; close(): void }> {
  const routes = brainApi(engine, {
    guard(request) {
      requireLocal(request);
      requireScript(request);
    },
    brainOf(asked = brainId) {
      if (asked === brainId) return brainId;
      throw new CairnError('forbidden', 'This port serves only one brain.', 'Leave repo_id out.');
    },
  }).notFound((context) => context.json({ error: 'This port serves only POST /api.' }, 404));

  const answer = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void answer(request, response));
  const port = await listen(server, wanted);
  server.on('error', (error) => engine.platform.log.error("A brain's port failed", error));
  return { port, close: () => server.close().closeAllConnections() };
}
