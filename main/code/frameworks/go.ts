import { NONE } from '../../../native/syntax-tree';
import type { Draft } from '../extraction/drafts';
import { argumentsOf, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { routerIn } from './reading/routers';
import { HTTP_METHODS } from '../extraction/http-sites';
import { addRoute, createsGroup, createsRouter } from './routing';

const readGinRoute: CallReader = (reader, call) => {
  const path = reader.templates.path(call.argument(0));
  return path === undefined || call.arguments.length < 2 ? undefined : addRoute(reader, call, path);
};

/** Echo takes middleware after the handler. */
const readEchoRoute: CallReader = (reader, call) => {
  const path = call.arguments.length > 1 ? reader.templates.path(call.argument(0)) : undefined;
  return path === undefined ? undefined : addRoute(reader, call, path, undefined, call.argument(1));
};

/** In chi and Fiber the names are as common as `Get`, so the receiver or the path must show it. */
const readPlainRoute: CallReader = (reader, call) => {
  const isRoute =
    reader.routers.seenIn(call.receiver) ?? reader.templates.of(call.argument(0))?.startsWith('/');
  return isRoute && !/client$/i.test(call.receiverText) ? readGinRoute(reader, call) : undefined;
};

/** `Route("/carts", func(r chi.Router) {…})`, or without a path, `Group`. */
const readSubRouter: CallReader = (reader, call) => {
  const path = call.arguments.length > 1 ? reader.templates.path(call.argument(0)) : '';
  const target = call.valueAt(-1);
  if (target)
    reader.mount(
      call,
      path ?? '',
      call.name === 'Mount' ? routerIn(target) : reader.routers.givenTo(target),
    );
  return true;
};

const PLAIN_METHODS = 'Get Post Put Patch Delete Head Options All';

function createdBy(packageName: string): CallReader {
  return (reader, call) =>
    call.receiverText === packageName ? reader.createRouter(call) : undefined;
}

/** Patterns such as `GET example.com/users/{id}`. */
const readHandle: CallReader = (reader, call) => {
  const { tree, templates, file } = reader;
  const [, method, path] = /^(?:([A-Z]+) +)?[^/{]*([/{].*)$/.exec(patternOf(reader, call)) ?? [];
  const handler = call.argument(1);
  const value = call.valueOf(handler);
  if (path === undefined || !value) return undefined;

  if (file.fieldText(handler, 'function').endsWith('StripPrefix') && value[0] === 'call') {
    const stripped = templates.of(argumentsOf(tree, handler)[0] ?? NONE) ?? '';
    reader.mount(call, stripped, routerIn((value[3] as Draft | undefined) ?? value));
    return true;
  }
  // A mux that is given whole sees the full path.
  if (call.name === 'Handle') reader.mount(call, '', routerIn(value));
  if (reader.routers.seenIn(value)) return true;
  addRoute(reader, call, path.replace('{$}', ''), method ? [method] : [], handler);
  return true;
};

export const goFrameworks: Framework[] = [
  {
    id: 'gin',
    families: ['go'],
    mentions: /gin-gonic\/gin/,
    calls: {
      ...forNames([...HTTP_METHODS, 'Any'], readGinRoute),
      ...forNames(['Default', 'New'], createdBy('gin')),
      Group: createsGroup,
      Use: (reader, call) => reader.routers.seenIn(call.receiver),
    },
  },
  {
    id: 'echo',
    families: ['go'],
    mentions: /labstack\/echo/,
    calls: {
      ...forNames([...HTTP_METHODS, 'Any'], readEchoRoute),
      New: createdBy('echo'),
      Group: createsGroup,
    },
  },
  {
    id: 'chi',
    families: ['go'],
    mentions: /go-chi\/chi/,
    calls: {
      ...forNames(PLAIN_METHODS, readPlainRoute),
      ...forNames('Route Group Mount', readSubRouter),
      NewRouter: createdBy('chi'),
      With: (reader, call) => reader.routers.for(call.receiver),
    },
  },
  {
    id: 'fiber',
    families: ['go'],
    mentions: /gofiber\/fiber/,
    calls: {
      ...forNames(PLAIN_METHODS, readPlainRoute),
      New: createdBy('fiber'),
      Group: createsGroup,
    },
  },
  {
    id: 'net/http',
    families: ['go'],
    mentions: /\.Handle(Func)?\(|NewServeMux/,
    calls: { ...forNames(['Handle', 'HandleFunc'], readHandle), NewServeMux: createsRouter },
  },
];

/** `Handle` is a common name, so only a mux makes a name among its arguments a pattern. */
function patternOf({ templates, routers }: FrameworkReader, call: Call): string {
  const isMux = routers.seenIn(call.receiver) ?? /^http$|[mM]ux$/.test(call.receiverText);
  const pattern = isMux ? templates.path(call.argument(0)) : templates.of(call.argument(0));
  return pattern && (isMux || pattern.includes('/')) ? pattern : '';
}
