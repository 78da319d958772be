import { NONE } from '../../../native/syntax-tree';
import { literalOf, member, type Draft } from '../extraction/drafts';
import { folderOf, joinPath } from '../languages/paths';
import { argumentsOf, optionIn, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { routerIn, routerTakenBy } from './reading/routers';
import { addRoute, createsGroup, createsRouter, LOWER_METHODS } from './routing';

const ROUTER_NAME = /(app|router|routes?|server|fastify|instance)$/i;
const PATH_NAME =
  /\b[A-Z][A-Z\d_]+$|([pP]ath|[pP]refix|[uU]rl|\b[bB]ase)(\(.*\))?$|^(ROUTES|PATHS|[pP]aths)\./;
const CLIENT_NAME = /(axios|client|http)\w*$/i;

const readRoute: CallReader = (reader, call) => {
  const last = call.argument(-1);
  const isKnown = reader.routers.seenIn(call.receiver) !== undefined;
  const isRouter = ROUTER_NAME.test(call.receiverText) || (isKnown && !isClient(reader, call));
  // `instance.post(url, data)` may as well be a client's, so a name needs more to count as a path.
  const isPlainRouter =
    /^(app|fastify|\w*[rR]outer)$/.test(call.receiverText) &&
    /^[A-Z`]/.test(reader.tree.text(call.argument(0)));
  const hasPath =
    isRouter &&
    (isKnown || isPlainRouter) &&
    call.arguments.length > 1 &&
    !/\)$/.test(call.receiverText);
  // Koa's router takes a name before the path.
  const first = call.argument(reader.templates.of(call.argument(1))?.startsWith('/') ? 1 : 0);
  const paths =
    hasPath && reader.tree.type(first) !== 'regex'
      ? reader.templates.pathsIn(first)
      : reader.templates.listOf(first);
  // The second half of `router.route('/users').get(list)`.
  if (isKnown && paths.length === 0 && /\)$/.test(call.receiverText))
    return addRoute(reader, call, '');

  if (
    !call.receiver ||
    call.arguments.length < 2 ||
    !paths.some((path) => /^[/*]|^$/.test(path) || (hasPath && path.startsWith('{')))
  ) {
    return undefined;
  }
  const isInline = /function/.test(reader.tree.type(last));
  const handler = reader.tree.type(last) === 'object' ? call.option('handler') : last;
  if (handler === NONE || CLIENT_NAME.test(call.receiverText) || !(isRouter || isInline))
    return undefined;
  return paths.map((path) => addRoute(reader, call, path, undefined, handler))[0];
};

/** `app.use('/users', auth, users)`: whichever of the arguments is a router is mounted. */
const readMount: CallReader = (reader, call) => {
  const first = call.argument(0);
  const { templates, tree } = reader;
  const isPath = call.name === 'route' || PATH_NAME.test(tree.text(first));
  const hasMore = call.arguments.length > 1;
  const path = hasMore && isPath ? templates.path(first) : templates.of(first);
  const prefix = path ?? (hasMore ? templates.pathIfAny(first) : undefined) ?? '';
  const isRouter = reader.routers.seenIn(call.receiver) ?? ROUTER_NAME.test(call.receiverText);
  if (!isRouter) return undefined;
  for (const argument of call.arguments.slice(path === undefined ? 0 : 1)) {
    const value = call.valueOf(argument);
    if (value && !literalOf(value)) reader.mount(call, prefix, routerIn(routerBehind(value)));
  }
  return reader.routers.seenIn(call.receiver) ?? true;
};

const readFastifyRoute: CallReader = (reader, call) => {
  const path = reader.templates.path(call.option('url', 'path'));
  const options = call.valueOf(call.argument(0));
  if (path === undefined || !options) return undefined;
  const held = literalOf(options)?.members?.find(({ name }) => name === 'handler')?.values?.[0];
  const handler = held && held[0] !== 'unknown' ? held : member(options, 'handler');
  const methods = reader.templates.listOf(call.option('method'));
  const router = reader.routers.for(call.receiver);
  reader.route({ methods, path, router, handler, node: call.node, first: call.site });
  return true;
};

/** `register(autoload, { dir: join(__dirname, 'routes'), options: { prefix } })`. */
const readAutoload: CallReader = (reader, call) => {
  const { tree, templates, file } = reader;
  const parts = argumentsOf(tree, call.option('dir')).slice(1);
  const folder = joinPath(folderOf(file.path), ...parts.map((part) => templates.of(part) ?? ''));
  const path = templates.orName(optionIn(tree, [call.option('options')], ['prefix'])) ?? '';
  if (parts.length > 0) reader.note({ role: 'folder', method: folder, path }, call.site);
  return true;
};

const readPlugin: CallReader = (reader, call) => {
  if (/autoload/i.test(reader.tree.text(call.argument(0)))) return readAutoload(reader, call);
  const plugin = call.valueOf(call.argument(0));
  if (!plugin || !call.receiver) return undefined;
  const path = reader.templates.path(call.option('prefix')) ?? '';
  // The plugin may be a function, or a module that exports one.
  const exported = member(['first', member(plugin, '[awaited]'), plugin], 'default');
  reader.mount(call, path, routerTakenBy(['either', plugin, exported], 0));
  return reader.routers.seenIn(call.receiver) ?? true;
};

const routes = forNames([...LOWER_METHODS, 'all'], readRoute);

const readHonoOn: CallReader = (reader, call) => {
  const path = reader.templates.of(call.argument(1));
  if (path === undefined || !reader.routers.seenIn(call.receiver)) return undefined;
  return addRoute(reader, call, path, reader.templates.listOf(call.argument(0)));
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
    id: 'koa',
    families: ['javascript'],
    mentions: /koa[/-]router/,
    calls: {
      ...routes,
      ...forNames('Router KoaRouter', (reader, call) =>
        reader.createRouter(call, call.option('prefix')),
      ),
      prefix(reader: FrameworkReader, call: Call): Draft | undefined {
        const router = reader.routers.seenIn(call.receiver);
        if (router)
          reader.note(
            { role: 'prefix', path: reader.templates.path(call.argument(0)) ?? '', router },
            call.site,
          );
        return router;
      },
      use: readMount,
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
    mentions:
      /\bexpress\b|\.(get|post|put|patch|delete|all|use)\(\s*['"`]\/|\b(app|router)\.(get|post|put|patch|delete|use)\(\s*[A-Z`]/,
    calls: {
      ...routes,
      ...forNames(['express', 'Router'], createsRouter),
      route: createsGroup,
      use: readMount,
    },
  },
];

function isClient({ file, routers }: FrameworkReader, call: Call): boolean {
  const router = routers.seenIn(call.receiver);
  return file.httpSites.some((site) => site.router === router && site.framework === 'axios');
}

/** Koa mounts `router.routes()`. */
function routerBehind(value: Draft): Draft {
  const callee = value[0] === 'call' ? (value[1] as Draft) : value;
  return callee !== value && callee[0] === 'member' && /^(routes|middleware)$/.test(callee[2])
    ? (callee[1] as Draft)
    : value;
}
