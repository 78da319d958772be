import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { declared, literalOf, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { ANY_METHOD, type HttpSite } from '../../extraction/http-sites';
import { Call } from './call';
import type { Framework } from './framework';
import { Routers, routerTakenBy } from './routers';
import { Templates } from './templates';

export interface Route {
  methods: readonly string[];
  path: string;
  router?: Draft;
  handler?: Draft;
  /** The code that declares it, from `first` if given. What that code uses, the endpoint uses. */
  node: SyntaxNode;
  first?: SyntaxNode;
}

/** Watches a file being read, and notes its endpoints, routers and outbound calls. */
export class HttpReader {
  readonly tree: SyntaxTree;
  readonly templates: Templates;
  readonly routers: Routers;
  private frameworkId = '';
  private readonly pending: (() => void)[] = [];

  /** Undefined for a file in which no framework shows. */
  static watch(
    file: FileReader,
    family: string,
    frameworks: readonly Framework[],
  ): HttpReader | undefined {
    const active = frameworks.filter(({ families, mentions, paths }) => {
      if (!families.includes(family) || paths?.test(file.path) === false) return false;
      return mentions?.test(file.tree.source) ?? true;
    });
    return active.length > 0 ? new HttpReader(file, active) : undefined;
  }

  private constructor(
    readonly file: FileReader,
    private readonly active: readonly Framework[],
  ) {
    this.tree = file.tree;
    this.templates = new Templates(file.tree);
    this.routers = new Routers(file);
    file.onCall = (value, site) => this.readCall(value, site);
  }

  finish(): void {
    for (const framework of this.active) {
      this.frameworkId = framework.id;
      framework.readFile?.(this);
    }
    for (const add of this.pending) add();
  }

  /** A router or client, with its own prefix or base URL if `prefix` is text. */
  createRouter(call: Call, prefix = NONE): Draft {
    const router = this.routers.create(this.tree.start(call.node));
    const path = this.templates.orName(prefix);
    if (path) this.note({ role: 'prefix', path, router }, call.site);
    return router;
  }

  mount(call: Call, path: string, target: Draft, role: 'mount' | 'remount' = 'mount'): void {
    const router = this.routers.for(call.receiver);
    if (router && this.routers.seenIn(call.receiver)) this.routers.expectReturned(router);
    this.note({ role, path, router, target }, call.site);
  }

  /** A router under the call's receiver, as `Group("/v1")` gives. */
  createGroup(call: Call, path: string): Draft {
    const router = this.routers.for(call.receiver);
    const group = this.createRouter(call);
    this.note({ role: 'mount', path, router, target: group }, call.site);
    return group;
  }

  /** Endpoints become symbols last, so that they never come between a definition's parts. */
  route(route: Route): void {
    const { frameworkId: framework, file } = this;
    const holder = file.symbol;
    for (const method of route.methods.length > 0 ? route.methods : [ANY_METHOD]) {
      this.pending.push(() => this.addEndpoint(route, method.toUpperCase(), framework, holder));
    }
  }

  /** A route that a decorator or annotation puts on a function. */
  routeTo(symbol: number, route: Omit<Route, 'handler'>): void {
    const { file } = this;
    const handler = file.roots.find((root) => root.symbol === symbol);
    const current = file.symbol;
    file.symbol = Math.max(0, file.symbols.at(symbol).parent);
    this.route({ ...route, handler: handler && declared(handler) });
    file.symbol = current;
  }

  note(
    site: Pick<HttpSite<Draft>, 'role' | 'path'> & Partial<HttpSite<Draft>>,
    node: SyntaxNode,
  ): void {
    const { file, frameworkId: framework } = this;
    const method = site.method ?? ANY_METHOD;
    file.httpSites.push({
      ...site,
      framework,
      method,
      symbol: site.symbol ?? file.symbol,
      line: this.lineOf(node),
    });
  }

  lineOf(node: SyntaxNode): number {
    return this.file.lines.at(this.tree.start(node));
  }

  private readCall(value: Draft, site: SyntaxNode): Draft {
    const [, callee, ...args] = value as [string, Draft, ...Draft[]];
    const name = /[\w$]*$/.exec(this.tree.text(site).replace(/<.*$/s, ''))?.[0] ?? '';
    let call: Call | undefined;
    for (const { id, calls } of this.active) {
      if (!calls || !Object.hasOwn(calls, name)) continue;
      this.frameworkId = id;
      const read = calls[name]?.(this, (call ??= new Call(this.tree, name, site, callee, args)));
      if (read) return read === true ? value : this.routers.carrying(read, value);
    }
    this.passRouters(callee, args, site);
    return value;
  }

  /** `addUserRoutes(v1)` serves whatever that function adds under `v1`. */
  private passRouters(callee: Draft, args: Draft[], site: SyntaxNode): void {
    args.forEach((argument, position) => {
      const router = this.routers.seenIn(argument);
      if (router)
        this.note(
          { role: 'mount', path: '', router, target: routerTakenBy(callee, position) },
          site,
        );
    });
  }

  private addEndpoint(route: Route, method: string, framework: string, holder: number): void {
    const { file } = this;
    const { path, router, handler, node, first = node } = route;
    const name = `${method} ${path || '/'}`;
    const symbol = file.symbols.add({ name, kind: 'endpoint', node, first, body: node }, holder);
    const endpoint = Object.assign(file.symbols.at(symbol), { signature: name, exported: true });
    const line = (endpoint.startLine = this.lineOf(first));

    const literal = handler && literalOf(handler);
    const isInline = literal?.kind === 'function' && literal.symbol === undefined;
    for (const use of file.uses) {
      const isWithin = use[2] === holder && use[3] >= line && use[3] <= endpoint.endLine;
      if (isWithin && (isInline || use[0] === 'references')) use[2] = symbol;
    }
    if (handler && !isInline) file.uses.push(['references', handler, symbol, line]);
    const target = isInline ? undefined : handler;
    file.httpSites.push({
      role: 'endpoint',
      framework,
      symbol,
      line,
      method,
      path,
      router,
      target,
    });
  }
}
