import { NONE } from '../../../native/syntax-tree';
import { literalOf, member } from '../extraction/drafts';
import { folderOf, joinPath } from '../languages/paths';
import { argumentsOf, optionIn, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { HttpReader } from './reading/http-reader';
import { routerIn, routerTakenBy } from './reading/routers';
import { addRoute, createsGroup, createsRouter, LOWER_METHODS } from './routing';

const ROUTER_NAME = /(app|router|routes?|server|fastify|instance)$/i;
const CLIENT_NAME = /(axios|client|http)\w*$/i;

const readRoute: CallReader = (http, call) => {
  const last = call.argument(-1);
  const paths = http.templates.listOf(call.argument(0));
  const isKnown = http.routers.seenIn(call.receiver) !== undefined;
  // The second half of `router.route('/users').get(list)`.
  if (isKnown && paths.length === 0 && /\)$/.test(call.receiverText))
    return addRoute(http, call, '');

  if (!call.receiver || call.arguments.length < 2 || !paths.some((path) => /^[/*]|^$/.test(path))) {
    return undefined;
  }
  const isInline = /function/.test(http.tree.type(last));
  const handler = http.tree.type(last) === 'object' ? call.option('handler') : last;
  const isRouter = ROUTER_NAME.test(call.receiverText) || (isKnown && !isClient(http, call));
  if (handler === NONE || CLIENT_NAME.test(call.receiverText) || !(isRouter || isInline))
    return undefined;
  return paths.map((path) => addRoute(http, call, path, undefined, handler))[0];
};

/** `app.use('/users', auth, users)`: whichever of the arguments is a router is mounted. */
const readMount: CallReader = (http, call) => {
  const first = call.argument(0);
  const path = call.arguments.length > 1 ? http.templates.orName(first) : http.templates.of(first);
  const isRouter = http.routers.seenIn(call.receiver) ?? ROUTER_NAME.test(call.receiverText);
  if (!isRouter) return undefined;
  for (const argument of call.arguments.slice(path === undefined ? 0 : 1)) {
    const value = call.valueOf(argument);
    if (value && !literalOf(value)) http.mount(call, path ?? '', routerIn(value));
  }
  return http.routers.seenIn(call.receiver) ?? true;
};

const readFastifyRoute: CallReader = (http, call) => {
  const path = http.templates.of(call.option('url', 'path'));
  const options = call.valueOf(call.argument(0));
  if (path === undefined || !options) return undefined;
  const held = literalOf(options)?.members?.find(({ name }) => name === 'handler')?.values?.[0];
  const handler = held && held[0] !== 'unknown' ? held : member(options, 'handler');
  const methods = http.templates.listOf(call.option('method'));
  const router = http.routers.for(call.receiver);
  http.route({ methods, path, router, handler, node: call.node, first: call.site });
  return true;
};

/** `register(autoload, { dir: join(__dirname, 'routes'), options: { prefix } })`. */
const readAutoload: CallReader = (http, call) => {
  const { tree, templates, file } = http;
  const parts = argumentsOf(tree, call.option('dir')).slice(1);
  const folder = joinPath(folderOf(file.path), ...parts.map((part) => templates.of(part) ?? ''));
  const path = templates.orName(optionIn(tree, [call.option('options')], ['prefix'])) ?? '';
  if (parts.length > 0) http.note({ role: 'folder', method: folder, path }, call.site);
  return true;
};

const readPlugin: CallReader = (http, call) => {
  if (/autoload/i.test(http.tree.text(call.argument(0)))) return readAutoload(http, call);
  const plugin = call.valueOf(call.argument(0));
  if (!plugin || !call.receiver) return undefined;
  const path = http.templates.orName(call.option('prefix')) ?? '';
  // The plugin may be a function, or a module that exports one.
  const exported = member(['first', member(plugin, '[awaited]'), plugin], 'default');
  http.mount(call, path, routerTakenBy(['either', plugin, exported], 0));
  return http.routers.seenIn(call.receiver) ?? true;
};

const routes = forNames([...LOWER_METHODS, 'all'], readRoute);

const readHonoOn: CallReader = (http, call) => {
  const path = http.templates.of(call.argument(1));
  if (path === undefined || !http.routers.seenIn(call.receiver)) return undefined;
  return addRoute(http, call, path, http.templates.listOf(call.argument(0)));
};

export const nodeFrameworks: Framework[] = [
  {
    id: 'hono',
    families: ['javascript'],
    mentions: /\b(OpenAPI)?Hono\b/,
    calls: {
      ...routes,
      Hono: createsRouter,
      OpenAPIHono: createsRouter,
      basePath: createsGroup,
      route: readMount,
      on: readHonoOn,
    },
  },
  {
    id: 'fastify',
    families: ['javascript'],
    mentions: /fastify|\breply\b/i,
    calls: {
      ...routes,
      ...forNames(['fastify', 'Fastify'], createsRouter),
      route: readFastifyRoute,
      register: readPlugin,
    },
  },
  {
    id: 'express',
    families: ['javascript'],
    mentions: /\bexpress\b|\.(get|post|put|patch|delete|all|use)\(\s*['"`]\//,
    calls: {
      ...routes,
      ...forNames(['express', 'Router'], createsRouter),
      route: createsGroup,
      use: readMount,
    },
  },
];

function isClient({ file, routers }: HttpReader, call: Call): boolean {
  const router = routers.seenIn(call.receiver);
  return file.httpSites.some((site) => site.router === router && site.framework === 'axios');
}
