import { NONE } from '../../../native/syntax-tree';
import type { Draft } from '../extraction/drafts';
import { argumentsOf } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import { routerIn } from './reading/routers';
import { HTTP_METHODS } from '../extraction/http-sites';
import { addRoute, createsGroup, createsRouter } from './routing';

const readGinRoute: CallReader = (http, call) => {
  const path = http.templates.of(call.argument(0));
  return path === undefined || call.arguments.length < 2 ? undefined : addRoute(http, call, path);
};

/** Patterns such as `GET example.com/users/{id}`. */
const readHandle: CallReader = (http, call) => {
  const { tree, templates, file } = http;
  const [, method, path] =
    /^(?:([A-Z]+) +)?[^/]*(\/.*)$/.exec(templates.of(call.argument(0)) ?? '') ?? [];
  const handler = call.argument(1);
  const value = call.valueOf(handler);
  if (path === undefined || !value) return undefined;

  if (file.fieldText(handler, 'function').endsWith('StripPrefix') && value[0] === 'call') {
    const stripped = templates.of(argumentsOf(tree, handler)[0] ?? NONE) ?? '';
    http.mount(call, stripped, routerIn((value[3] as Draft | undefined) ?? value));
    return true;
  }
  // A mux that is given whole sees the full path.
  if (call.name === 'Handle') http.mount(call, '', routerIn(value));
  if (http.routers.seenIn(value)) return true;
  addRoute(http, call, path.replace('{$}', ''), method ? [method] : [], handler);
  return true;
};

export const goFrameworks: Framework[] = [
  {
    id: 'gin',
    families: ['go'],
    mentions: /gin-gonic\/gin/,
    calls: {
      ...forNames([...HTTP_METHODS, 'Any'], readGinRoute),
      ...forNames(['Default', 'New'], (http, call) =>
        call.receiverText === 'gin' ? http.createRouter(call) : undefined,
      ),
      Group: createsGroup,
      Use: (http, call) => http.routers.seenIn(call.receiver),
    },
  },
  {
    id: 'net/http',
    families: ['go'],
    mentions: /\.Handle(Func)?\(|NewServeMux/,
    calls: { ...forNames(['Handle', 'HandleFunc'], readHandle), NewServeMux: createsRouter },
  },
];
