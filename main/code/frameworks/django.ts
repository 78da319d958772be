import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { addMember, declared, draftDeclaration, type Draft } from '../extraction/drafts';
import { argumentsOf, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { HELD, routerIn } from './reading/routers';
import { createsRouter, handlerOf } from './routing';

const PATTERN_CALL = /^(\w+\.)?(path|re_path|url)$/;

const readPattern: CallReader = (reader, call) => {
  const { tree, file } = reader;
  const view = call.arguments[1] ?? call.option('view');
  if (view === NONE || routeOf(reader, call.node) === undefined) return undefined;
  const path = prefixAround(reader, call.node);
  const router = routerAround(reader, call.node);

  const isInclude = /^(\w+\.)?include$/.test(file.fieldText(view, 'function'));
  if (isInclude || tree.text(view).endsWith('.urls')) {
    const target = isInclude ? includedBy(reader, call, view) : call.valueOf(view);
    if (target)
      reader.note({ role: 'mount', path, router, target: routerOfUrls(target) }, call.site);
  } else {
    reader.route({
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
const readViewSet: CallReader = (reader, call) => {
  const router = reader.routers.seenIn(call.receiver);
  const prefix = reader.templates.of(call.argument(0));
  if (!router || prefix === undefined) return undefined;
  const handler = call.valueOf(call.argument(1));
  for (const path of [`${prefix}/`, `${prefix}/<pk>/`]) {
    reader.route({ methods: [], path, router, handler, node: call.node });
  }
  return true;
};

export const django: Framework = {
  id: 'django',
  families: ['python'],
  mentions: /\burlpatterns\b|rest_framework.*[rR]outer|\bdjango\.urls import .*\bpath\b/,
  calls: {
    ...forNames(['path', 're_path', 'url'], readPattern),
    ...forNames(['DefaultRouter', 'SimpleRouter'], createsRouter),
    register: readViewSet,
  },
};

/** A list under another name than `urlpatterns` is served where it is included, or added to that. */
function routerAround(reader: FrameworkReader, pattern: SyntaxNode): Draft {
  const { tree, file } = reader;
  let statement = pattern;
  while (statement > 0 && !/assignment$/.test(tree.type(statement)))
    statement = tree.parent(statement);
  const list = file.scope.find(file.fieldText(statement, 'left'));
  if (!list || list.name === 'urlpatterns' || list.owner !== file.module)
    return declared(file.module);
  const known = list.members?.find(({ name }) => name === HELD)?.values?.[0];
  if (known) return known;
  const router = reader.routers.create(tree.start(statement));
  addMember(list, draftDeclaration('alias', HELD)).values = [router];
  if (
    new RegExp(
      `(\\+=?\\s*|\\*|urlpatterns\\s*=\\s*|extend\\()${list.name}\\b|\\b${list.name}\\s*\\+(?!=)`,
    ).test(tree.source)
  ) {
    reader.note(
      { role: 'mount', path: '', router: declared(file.module), target: router },
      statement,
    );
  }
  return router;
}

function includedBy(reader: FrameworkReader, call: Call, include: SyntaxNode): Draft | undefined {
  const { tree } = reader;
  const [argument = NONE] = argumentsOf(tree, include);
  const included = tree.type(argument) === 'tuple' ? tree.firstChild(argument) : argument;
  const specifier = reader.templates.of(included);
  if (specifier !== undefined) return ['module', specifier];
  return call.valueOf(included);
}

/** `router.urls` and `module.urlpatterns` stand for their owners. */
function routerOfUrls(value: Draft): Draft {
  const isPart = value[0] === 'member' && /^(urls|urlpatterns)$/.test(value[2]);
  return routerIn(isPart ? ['either', value, value[1]] : value);
}

/** The route of a pattern, after those of the patterns that include it inline. */
function prefixAround(reader: FrameworkReader, pattern: SyntaxNode): string {
  let path = '';
  for (let node = pattern; node !== NONE; node = reader.tree.parent(node)) {
    path = (routeOf(reader, node) ?? '') + path;
  }
  return `/${path}`;
}

function routeOf({ tree, file, templates }: FrameworkReader, node: SyntaxNode): string | undefined {
  const name = tree.type(node) === 'call' ? file.fieldText(node, 'function') : '';
  if (!PATTERN_CALL.test(name)) return undefined;
  const [first = NONE] = argumentsOf(tree, node);
  // A translated route is served under its own text too.
  const isTranslated = /^(_|gettext_lazy)$/.test(file.fieldText(first, 'function'));
  const route = templates.path(isTranslated ? (argumentsOf(tree, first)[0] ?? NONE) : first);
  if (!/(re_path|url)$/.test(name)) return route;
  return route
    ?.replace(/\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)/g, '<$1>')
    .replace(/\((?:[^()]|\([^()]*\))*\)/g, '<arg>')
    .replace(/^\^|\$$|\\|\?/g, '');
}
