import { NONE } from '../../../native/syntax-tree';
import type { Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { routerIn } from './reading/routers';
import { addRoute, LOWER_METHODS, methodsNamedBy } from './routing';

const readDecorator: CallReader = (reader, call) => {
  const path = pathOf(reader, call);
  const isDecorator = reader.tree.type(reader.tree.parent(call.node)) === 'decorator';
  if (!isDecorator || !call.receiver || path === undefined || !/^(\/|\{|$)/.test(path))
    return undefined;
  const router = reader.routers.for(call.receiver);
  reader.routeTo(reader.file.symbol, {
    methods: methodsOf(reader, call),
    path,
    router,
    node: call.node,
  });
  return true;
};

const readRule: CallReader = (reader, call) => {
  const path = pathOf(reader, call);
  const named = call.option('view_func');
  const handler = [named, call.option('endpoint'), call.argument(-1)].find((node) => node !== NONE);
  return path === undefined
    ? undefined
    : addRoute(reader, call, path, methodsOf(reader, call), handler);
};

function createsRouter(prefixOption: string): CallReader {
  return (reader, call) => reader.createRouter(call, call.option(prefixOption));
}

function mounts(prefixOption: string, role: 'mount' | 'remount'): CallReader {
  return (reader, call) => {
    const target = call.valueOf(call.argument(0));
    const path = reader.templates.path(call.option(prefixOption));
    if (target)
      reader.mount(call, path ?? '', routerIn(target), path === undefined ? 'mount' : role);
    return true;
  };
}

const decorators = forNames([...LOWER_METHODS, 'route', 'api_route', 'websocket'], readDecorator);

const readSubApplication: CallReader = (reader, call) => {
  const [path, target] = [pathOf(reader, call), call.valueOf(call.argument(1))];
  if (path !== undefined && target) reader.mount(call, path, routerIn(target));
  return true;
};

export const pythonFrameworks: Framework[] = [
  {
    id: 'flask',
    families: ['python'],
    mentions: / (flask|quart)\b|\.route\(|register_blueprint/,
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

function pathOf(reader: FrameworkReader, call: Call): string | undefined {
  const node = call.arguments[0] ?? call.option('path', 'rule');
  // `@mock.patch(TARGET)` looks like a route too.
  const isRouter =
    reader.routers.seenIn(call.receiver) ??
    /(app|router|bp|blueprint|api)$/i.test(call.receiverText);
  return isRouter ? reader.templates.path(node) : reader.templates.of(node);
}

function methodsOf(reader: FrameworkReader, call: Call): string[] {
  const methods = [...methodsNamedBy(call), ...reader.templates.listOf(call.option('methods'))];
  return methods.length > 0 ? methods : ['GET'];
}
