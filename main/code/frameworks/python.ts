import { NONE } from '../../../native/syntax-tree';
import type { Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { HttpReader } from './reading/http-reader';
import { routerIn } from './reading/routers';
import { addRoute, LOWER_METHODS, methodsNamedBy } from './routing';

const readDecorator: CallReader = (http, call) => {
  const path = pathOf(http, call);
  const isDecorator = http.tree.type(http.tree.parent(call.node)) === 'decorator';
  if (!isDecorator || !call.receiver || path === undefined || !/^(\/|$)/.test(path))
    return undefined;
  const router = http.routers.for(call.receiver);
  http.routeTo(http.file.symbol, { methods: methodsOf(http, call), path, router, node: call.node });
  return true;
};

const readRule: CallReader = (http, call) => {
  const path = pathOf(http, call);
  const named = call.option('view_func');
  const handler = [named, call.option('endpoint'), call.argument(-1)].find((node) => node !== NONE);
  return path === undefined
    ? undefined
    : addRoute(http, call, path, methodsOf(http, call), handler);
};

function createsRouter(prefixOption: string): CallReader {
  return (http, call) => http.createRouter(call, call.option(prefixOption));
}

function mounts(prefixOption: string, role: 'mount' | 'remount'): CallReader {
  return (http, call) => {
    const target = call.valueOf(call.argument(0));
    const path = http.templates.orName(call.option(prefixOption));
    const unknown = call.option(prefixOption) === NONE ? '' : `{${prefixOption}}`;
    if (target)
      http.mount(call, path ?? unknown, routerIn(target), path === undefined ? 'mount' : role);
    return true;
  };
}

const decorators = forNames([...LOWER_METHODS, 'route', 'api_route', 'websocket'], readDecorator);

const readSubApplication: CallReader = (http, call) => {
  const [path, target] = [pathOf(http, call), call.valueOf(call.argument(1))];
  if (path !== undefined && target) http.mount(call, path, routerIn(target));
  return true;
};

export const pythonFrameworks: Framework[] = [
  {
    id: 'flask',
    families: ['python'],
    mentions: /(from|import) (flask|quart)|\.route\(|register_blueprint/,
    calls: {
      ...decorators,
      ...forNames(['Flask', 'Quart', 'Blueprint'], createsRouter('url_prefix')),
      add_url_rule: readRule,
      register_blueprint: mounts('url_prefix', 'remount'),
    },
  },
  {
    id: 'fastapi',
    families: ['python'],
    mentions: /fastapi|include_router|@[\w.]+\.(get|post|put|patch|delete)\(/,
    calls: {
      ...decorators,
      ...forNames(['FastAPI', 'APIRouter'], createsRouter('prefix')),
      add_api_route: readRule,
      include_router: mounts('prefix', 'mount'),
      mount: readSubApplication,
    },
  },
];

function pathOf(http: HttpReader, call: Call): string | undefined {
  return http.templates.of(call.arguments[0] ?? call.option('path', 'rule'));
}

function methodsOf(http: HttpReader, call: Call): string[] {
  const methods = [...methodsNamedBy(call), ...http.templates.listOf(call.option('methods'))];
  return methods.length > 0 ? methods : ['GET'];
}
