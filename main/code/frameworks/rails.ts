import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { instance, member, type Draft } from '../extraction/drafts';
import { joinUrl } from './reading/urls';
import { argumentsOf, optionIn } from './reading/call';
import type { Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';

/** What the blocks around a line of routes.rb have set. */
interface RouteScope {
  path: string;
  modules: string[];
  controller: string;
  /** Inside a resource: the paths that `collection` and `member` stand for. */
  collection?: string;
  member?: string;
}

const ACTIONS = [
  ['index', 'GET', 'collection', ''],
  ['create', 'POST', 'collection', ''],
  ['new', 'GET', 'collection', 'new'],
  ['edit', 'GET', 'member', 'edit'],
  ['show', 'GET', 'member', ''],
  ['update', 'PATCH', 'member', ''],
  ['update', 'PUT', 'member', ''],
  ['destroy', 'DELETE', 'member', ''],
] as const;

export const rails: Framework = {
  id: 'rails',
  families: ['ruby'],
  paths: /(^|\/)config\/routes(\/.+)?\.rb$/,
  readFile: (reader) => readRoutes(reader, 0, { path: '', modules: [], controller: '' }),
};

function readRoutes(reader: FrameworkReader, block: SyntaxNode, scope: RouteScope): void {
  for (const node of reader.tree.children(block)) {
    if (reader.tree.type(node) === 'call') new Line(reader, node, scope).read();
    else readRoutes(reader, node, scope);
  }
}

class Line {
  private readonly arguments: SyntaxNode[];
  private readonly names: string[];

  constructor(
    private readonly reader: FrameworkReader,
    private readonly node: SyntaxNode,
    private readonly scope: RouteScope,
  ) {
    this.arguments = argumentsOf(reader.tree, node);
    this.names = this.arguments.flatMap((argument) => reader.templates.of(argument) ?? []);
  }

  read(): void {
    const { scope, names } = this;
    const keyword = this.reader.file.fieldText(this.node, 'method');
    if (keyword === 'resources' || keyword === 'resource') {
      for (const name of names) this.readResource(name, keyword === 'resources');
    } else if (/^(get|post|put|patch|delete|match|root)$/.test(keyword)) {
      this.readRoute(keyword);
    } else if (keyword === 'member' || keyword === 'collection') {
      this.readBlock({ ...scope, path: scope[keyword] ?? scope.path });
    } else if (keyword === 'namespace' || keyword === 'scope') {
      const module = this.option('module') ?? (keyword === 'namespace' ? names[0] : undefined);
      const path = joinUrl(scope.path, this.option('path') ?? names[0] ?? '');
      this.readBlock({ ...scope, path, modules: [...scope.modules, ...(module ? [module] : [])] });
    } else if (keyword !== 'concern') this.readBlock(scope);
  }

  private readResource(name: string, isPlural: boolean): void {
    const collection = joinUrl(this.scope.path, this.option('path') ?? name);
    const key = this.option('param') ?? 'id';
    const paths = { collection, member: isPlural ? `${collection}/:${key}` : collection };
    const controller = this.option('controller') ?? (isPlural ? name : `${name}s`);
    const [only, except] = [this.optionNode('only'), this.optionNode('except')];
    for (const [action, method, on, suffix] of ACTIONS) {
      const lists = (list: SyntaxNode): boolean =>
        this.reader.templates.listOf(list).includes(action);
      if (lists(except) || (only !== NONE && !lists(only)) || (action === 'index' && !isPlural))
        continue;
      this.add([method], joinUrl(paths[on], suffix), `${controller}#${action}`);
    }
    const singular = name.replace(/ies$/, 'y').replace(/s$/, '');
    const path = isPlural ? `${collection}/:${singular}_${key}` : collection;
    this.readBlock({ ...this.scope, ...paths, path, controller });
  }

  private readRoute(keyword: string): void {
    const { reader, scope } = this;
    // `get '/a' => 'b#c'` is one pair.
    const [pair = NONE] = this.arguments;
    const isRocket = reader.tree.type(reader.tree.child(pair, 'key')) === 'string';
    const [first, second] = isRocket
      ? reader.tree.children(pair).map((side) => reader.templates.of(side))
      : this.names;
    const name = keyword === 'root' ? '' : first;
    if (name === undefined) return;

    const controller = this.option('controller') ?? scope.controller;
    const action = this.option('action');
    // `post 'stories/preview'` names its controller and its action.
    const isShorthand = !action && /^\/?\w+(\/\w+)+$/.test(name);
    const implied = isShorthand
      ? name.replace(/^\//, '').replace(/\/(?=\w+$)/, '#')
      : `${controller}#${action ?? name.replace(/^\//, '')}`;
    const target = this.option('to') ?? (keyword === 'root' ? first : second) ?? implied;
    const on = this.option('on');
    const base = (on === 'member' || on === 'collection' ? scope[on] : undefined) ?? scope.path;
    const via = reader.templates
      .listOf(this.optionNode('via'))
      .filter((method) => method !== 'all');
    this.add(
      keyword === 'match' ? via : [keyword === 'root' ? 'GET' : keyword],
      joinUrl(base, name),
      target,
    );
  }

  private add(methods: string[], path: string, target: string): void {
    const { reader, node } = this;
    const [controller = '', action = ''] = target.split('#');
    const [first = '', ...rest] = [...this.scope.modules, `${controller}_controller`]
      .flatMap((part) => part.split('/'))
      .map((part) => part.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase()));
    const type: Draft = rest.reduce(member, reader.file.lookUp(node, 'any', first));
    const head = reader.tree.child(node, 'method');
    reader.route({ methods, path, handler: member(instance(type), action), node: head });
  }

  private readBlock(scope: RouteScope): void {
    readRoutes(this.reader, this.reader.tree.child(this.node, 'block'), scope);
  }

  private optionNode(name: string): SyntaxNode {
    return optionIn(this.reader.tree, this.arguments, [name]);
  }

  private option(name: string): string | undefined {
    return this.reader.templates.of(this.optionNode(name));
  }
}
