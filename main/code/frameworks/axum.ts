import type { Draft } from '../extraction/drafts';
import { alike, forNames, type CallReader, type Framework } from './reading/framework';
import { routerIn } from './reading/routers';
import { handlerOf, LOWER_METHODS } from './routing';

const readRoute: CallReader = (reader, call) => {
  const path = call.arguments.length > 1 ? reader.templates.path(call.argument(0)) : undefined;
  if (path === undefined || !call.receiver) return undefined;
  const router = reader.routers.for(call.receiver);
  for (const [name, handler] of methodsIn(call.valueOf(call.argument(1)))) {
    const methods = name === 'any' ? [] : [name];
    reader.route({ methods, path, router, handler, node: call.node, first: call.site });
  }
  return router;
};

const readMount: CallReader = (reader, call) => {
  const target = call.valueOf(call.argument(-1));
  const path = call.name === 'merge' ? '' : reader.templates.path(call.argument(0));
  if (!target || path === undefined || !call.receiver) return undefined;
  reader.mount(call, path, routerIn(target));
  return reader.routers.for(call.receiver);
};

/** Their patterns, as in `State(app)`, take out what they wrap. */
const EXTRACTORS = 'State Extension Json Form Path Query Data';

export const axum: Framework = {
  id: 'axum',
  families: ['rust'],
  library: {
    modules: /^(axum|actix_web|rocket|tauri)$/,
    types: `
      ${alike(EXTRACTORS, '<T> = Extractor<T>')}
      Extractor<T> { ${alike(EXTRACTORS, ': this')} 0: T; [dereferenced]: T; ${alike('into_inner get_ref inner', '(): T')} }
    `,
  },
  mentions: /\bRouter\b/,
  calls: {
    new: (reader, call) =>
      /\bRouter(::<.*>)?$/.test(call.receiverText) ? reader.createRouter(call) : undefined,
    route: readRoute,
    ...forNames(['nest', 'merge'], readMount),
    ...forNames(
      ['layer', 'route_layer', 'with_state', 'fallback', 'nest_service'],
      (reader, call) => reader.routers.seenIn(call.receiver),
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
