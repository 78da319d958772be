import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { declared, instance, optional, type Draft } from '../extraction/drafts';
import { folderOf, joinPath } from '../languages/paths';
import { argumentsOf, optionIn, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { joinUrl } from './reading/urls';
import { LOWER_METHODS, methodsNamedBy } from './routing';

const ACTIONS = [
  ['index', 'GET', ''],
  ['create', 'GET', 'create'],
  ['store', 'POST', ''],
  ['show', 'GET', '{id}'],
  ['edit', 'GET', '{id}/edit'],
  ['update', 'PUT', '{id}'],
  ['update', 'PATCH', '{id}'],
  ['destroy', 'DELETE', '{id}'],
] as const;

const isOnRoute = ({ receiverText }: Call): boolean => /^\\?(\w+\\)*Route\b/.test(receiverText);

const readRoute: CallReader = (reader, call) => {
  const { templates, tree } = reader;
  const isMatch = call.name === 'match';
  const path = templates.path(call.argument(Number(isMatch)));
  if (!isOnRoute(call) || path === undefined) return;
  const target = call.argument(-1);
  const [type = NONE, action = NONE] =
    tree.type(target) === 'array_creation_expression' ? tree.children(target) : [];
  const isNamed = tree.type(target) === 'string';
  const controller = call.valueOf(
    isNamed
      ? (settingsAround(reader, call.node, 'controller').at(-1) ?? NONE)
      : type === NONE
        ? target
        : type,
  );
  const name = templates.literal(isNamed ? target : tree.firstChild(action)) ?? '__invoke';
  const handler = /function/.test(tree.type(target))
    ? call.valueOf(target)
    : controller && actionOf(controller, name);
  const methods = isMatch ? templates.listOf(call.argument(0)) : methodsNamedBy(call);
  add(reader, call, methods, path, handler);
  return true;
};

const readResource: CallReader = (reader, call) => {
  const { templates } = reader;
  const [name, controller] = [templates.literal(call.argument(0)), call.valueAt(1)];
  if (!isOnRoute(call) || !name || !controller) return;
  const chain = chainOf(reader, call.node);
  const listed = (method: string): string[] =>
    chain.get(method)?.flatMap((node) => templates.listOf(node)) ?? [];
  const parameterOf = (part: string): string =>
    `{${part.replace(/^.*\//, '').replace(/ies$/, 'y').replace(/s$/, '').replaceAll('-', '_')}}`;
  const parts = name.split('.');
  const collection = joinUrl(
    ...parts.flatMap((part, index) =>
      index < parts.length - 1 ? [part, parameterOf(part)] : part,
    ),
  );
  for (const [action, method, suffix] of ACTIONS) {
    const isForm = call.name === 'apiResource' && (action === 'create' || action === 'edit');
    if (
      isForm ||
      listed('except').includes(action) ||
      (chain.has('only') && !listed('only').includes(action))
    )
      continue;
    add(
      reader,
      call,
      [method],
      joinUrl(collection, suffix.replace('{id}', parameterOf(parts.at(-1) ?? ''))),
      actionOf(controller, action),
    );
  }
  return true;
};

export const laravel: Framework = {
  id: 'laravel',
  families: ['php'],
  mentions: /\bRoute::|withRouting\(/,
  calls: {
    ...forNames([...LOWER_METHODS, 'any', 'match'], readRoute),
    ...forNames('resource apiResource', readResource),
    withRouting(reader, call) {
      const prefix = reader.templates.path(call.option('apiPrefix')) ?? 'api';
      mountFile(reader, call, call.option('api'), prefix);
    },
    group(reader, call) {
      if (isOnRoute(call))
        mountFile(reader, call, call.argument(-1), prefixOf(reader, call.argument(-1)));
    },
  },
};

function add(
  reader: FrameworkReader,
  call: Call,
  methods: string[],
  path: string,
  handler?: Draft,
): void {
  const full = joinUrl(prefixOf(reader, call.site), path);
  reader.route({
    methods,
    path: full,
    handler,
    router: declared(reader.file.module),
    node: call.node,
  });
}

function actionOf(controller: Draft, name: string): Draft {
  return optional(instance(controller), name.toLowerCase());
}

/** `base_path('routes/api.php')` or `__DIR__.'/../routes/api.php'`. */
function mountFile(reader: FrameworkReader, call: Call, node: SyntaxNode, prefix: string): void {
  const { path } = reader.file;
  const [, start, written] =
    /^(base_path|__DIR__)\W+?['"]\/?([^'"]+\.php)['"]\)?$/.exec(reader.tree.text(node)) ?? [];
  if (!written) return;
  const below = folderOf(path).replace(/^(.*\/)?(?=(app|bootstrap|routes)(\/|$))/, '');
  const up = start === 'base_path' ? below.replace(/[^/]+/g, '..') : '';
  reader.note(
    { role: 'mount', path: prefix, target: ['module', `./${joinPath(up, written)}`] },
    call.site,
  );
}

function prefixOf(reader: FrameworkReader, node: SyntaxNode): string {
  return joinUrl(
    ...settingsAround(reader, node, 'prefix').map((each) => reader.templates.path(each) ?? ''),
  );
}

/** What the chains of calls around a node set, outermost first: `prefix('a')` or `group(['prefix' => 'a'])`. */
function settingsAround(reader: FrameworkReader, start: SyntaxNode, name: string): SyntaxNode[] {
  const { tree } = reader;
  const settings = new Set<SyntaxNode>();
  for (let node = start; node > 0; node = tree.parent(node)) {
    if (!/^(member|scoped)_call_expression$/.test(tree.type(node))) continue;
    const chain = chainOf(reader, node);
    settings
      .add(optionIn(tree, chain.get('group') ?? [], [name]))
      .add(chain.get(name)?.[0] ?? NONE);
  }
  settings.delete(NONE);
  return [...settings].reverse();
}

/** The arguments of each call in the chain that holds this one, by name. */
function chainOf({ tree, file }: FrameworkReader, call: SyntaxNode): Map<string, SyntaxNode[]> {
  const chain = new Map<string, SyntaxNode[]>();
  while (tree.field(call) === 'object') call = tree.parent(call);
  for (; call !== NONE; call = tree.child(call, 'object'))
    chain.set(file.fieldText(call, 'name'), argumentsOf(tree, call));
  return chain;
}
