import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { declared, type Draft } from '../extraction/drafts';
import { argumentsOf, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { HttpReader } from './reading/http-reader';
import { routerIn } from './reading/routers';
import { createsRouter, handlerOf } from './routing';

const PATTERN_CALL = /^(\w+\.)?(path|re_path|url)$/;

const readPattern: CallReader = (http, call) => {
  const { tree, file } = http;
  const view = call.arguments[1] ?? call.option('view');
  if (view === NONE || routeOf(http, call.node) === undefined) return undefined;
  const path = prefixAround(http, call.node);
  const router = declared(file.module);

  const isInclude = /^(\w+\.)?include$/.test(file.fieldText(view, 'function'));
  if (isInclude || tree.text(view).endsWith('.urls')) {
    const target = isInclude ? includedBy(http, call, view) : call.valueOf(view);
    if (target) http.note({ role: 'mount', path, router, target: routerOfUrls(target) }, call.site);
  } else {
    http.route({
      methods: [],
      path,
      router,
      handler: handlerOf(call.valueOf(view)),
      node: call.node,
    });
  }
  return true;
};

/** A view set of Django REST framework serves a collection and its items. */
const readViewSet: CallReader = (http, call) => {
  const router = http.routers.seenIn(call.receiver);
  const prefix = http.templates.of(call.argument(0));
  if (!router || prefix === undefined) return undefined;
  const handler = call.valueOf(call.argument(1));
  for (const path of [`${prefix}/`, `${prefix}/<pk>/`]) {
    http.route({ methods: [], path, router, handler, node: call.node });
  }
  return true;
};

export const django: Framework = {
  id: 'django',
  families: ['python'],
  mentions: /\burlpatterns\b|rest_framework.*[rR]outer/,
  calls: {
    ...forNames(['path', 're_path', 'url'], readPattern),
    ...forNames(['DefaultRouter', 'SimpleRouter'], createsRouter),
    register: readViewSet,
  },
};

function includedBy(http: HttpReader, call: Call, include: SyntaxNode): Draft | undefined {
  const { tree } = http;
  const [argument = NONE] = argumentsOf(tree, include);
  const specifier = http.templates.of(
    tree.type(argument) === 'tuple' ? tree.firstChild(argument) : argument,
  );
  if (specifier !== undefined) return ['module', specifier];
  const value = call.valueOf(include);
  return value?.[0] === 'call' ? (value[2] as Draft | undefined) : undefined;
}

/** `router.urls` and `module.urlpatterns` stand for their owners. */
function routerOfUrls(value: Draft): Draft {
  const isPart = value[0] === 'member' && /^(urls|urlpatterns)$/.test(value[2]);
  return routerIn(isPart ? ['either', value, value[1]] : value);
}

/** The route of a pattern, after those of the patterns that include it inline. */
function prefixAround(http: HttpReader, pattern: SyntaxNode): string {
  let path = '';
  for (let node = pattern; node !== NONE; node = http.tree.parent(node)) {
    path = (routeOf(http, node) ?? '') + path;
  }
  return `/${path}`;
}

function routeOf({ tree, file, templates }: HttpReader, node: SyntaxNode): string | undefined {
  const name = tree.type(node) === 'call' ? file.fieldText(node, 'function') : '';
  if (!PATTERN_CALL.test(name)) return undefined;
  const route = templates.of(argumentsOf(tree, node)[0] ?? NONE);
  if (!/(re_path|url)$/.test(name)) return route;
  return route
    ?.replace(/\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)/g, '<$1>')
    .replace(/\((?:[^()]|\([^()]*\))*\)/g, '<arg>')
    .replace(/^\^|\$$|\\|\?/g, '');
}
