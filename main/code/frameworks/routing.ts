import { NONE } from '../../../native/syntax-tree';
import type { Draft } from '../extraction/drafts';
import type { Call } from './reading/call';
import type { CallReader } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { HTTP_METHODS } from '../extraction/http-sites';

// What the frameworks with `router.get(path, handler)` have in common.

export const LOWER_METHODS = HTTP_METHODS.map((method) => method.toLowerCase());

export const createsRouter: CallReader = (reader, call) => reader.createRouter(call);

export const createsGroup: CallReader = (reader, call) => {
  const path = reader.templates.path(call.argument(0));
  return path === undefined || !call.receiver ? undefined : reader.createGroup(call, path);
};

/** The method that a call's name ends in. `all` and its like give none, which means any. */
export function methodsNamedBy({ name }: Call): string[] {
  return HTTP_METHODS.filter((method) => name.toUpperCase().endsWith(method));
}

/** Adds the route of a call whose last argument is its handler, and gives the router, for chains. */
export function addRoute(
  reader: FrameworkReader,
  call: Call,
  path: string,
  methods = methodsNamedBy(call),
  handlerNode = call.argument(-1),
): Draft | true {
  const router = reader.routers.for(call.receiver);
  const handler = handlerNode === NONE ? undefined : handlerOf(call.valueOf(handlerNode));
  reader.route({ methods, path, router, handler, node: call.node, first: call.site });
  return reader.routers.seenIn(call.receiver) ?? true;
}

/** Looks through wrappers such as `asyncHandler(list)`, and to the maker in `listUsers(db)`. */
export function handlerOf(value: Draft | undefined): Draft | undefined {
  if (value?.[0] === 'named') return handlerOf(value[1] as Draft);
  if (value?.[0] !== 'call') return value;
  const [, callee, only, second] = value as [string, Draft, Draft?, Draft?];
  if (callee[0] === 'member' && /^(as_view|bind)$/.test(callee[2])) return callee[1] as Draft;
  const isWrapped = only && !second && /^(reference|member|declared|call)$/.test(only[0]);
  return isWrapped ? ['either', handlerOf(only) ?? only, callee] : callee;
}
