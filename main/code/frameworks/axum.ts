import type { Draft } from '../extraction/drafts';
import { forNames, type CallReader, type Framework } from './reading/framework';
import { routerIn } from './reading/routers';
import { handlerOf, LOWER_METHODS } from './routing';

const readRoute: CallReader = (http, call) => {
  const path = http.templates.of(call.argument(0));
  if (path === undefined || !call.receiver) return undefined;
  const router = http.routers.for(call.receiver);
  for (const [name, handler] of methodsIn(call.valueOf(call.argument(1)))) {
    const methods = name === 'any' ? [] : [name];
    http.route({ methods, path, router, handler, node: call.node, first: call.site });
  }
  return router;
};

const readMount: CallReader = (http, call) => {
  const target = call.valueOf(call.argument(-1));
  const path = call.name === 'merge' ? '' : http.templates.of(call.argument(0));
  if (!target || path === undefined || !call.receiver) return undefined;
  http.mount(call, path, routerIn(target));
  return http.routers.for(call.receiver);
};

export const axum: Framework = {
  id: 'axum',
  families: ['rust'],
  mentions: /\bRouter\b/,
  calls: {
    new: (http, call) =>
      /\bRouter(::<.*>)?$/.test(call.receiverText) ? http.createRouter(call) : undefined,
    route: readRoute,
    ...forNames(['nest', 'merge'], readMount),
    ...forNames(['layer', 'route_layer', 'with_state', 'fallback', 'nest_service'], (http, call) =>
      http.routers.seenIn(call.receiver),
    ),
  },
};

/** The methods and handlers in `get(list).post(create)`. */
function methodsIn(value: Draft | undefined): [string, Draft | undefined][] {
  if (value?.[0] !== 'call') return [];
  const [, callee, handler] = value as [string, Draft, Draft?];
  const isChained = callee[0] === 'member';
  const name = isChained ? callee[2] : callee[0] === 'reference' ? callee[1].name : '';
  const earlier = isChained ? methodsIn(callee[1] as Draft) : [];
  return [...LOWER_METHODS, 'any'].includes(name)
    ? [...earlier, [name, handlerOf(handler)]]
    : earlier;
}
