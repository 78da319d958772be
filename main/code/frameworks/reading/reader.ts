import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { expectArguments } from '../../extraction/expectations';
import type { SymbolFact } from '../../extraction/facts';
import { declared, literalOf, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { ANY_METHOD, type HttpSite } from '../../extraction/http-sites';
import { annotationsIn, type Annotation } from './annotations';
import { readControllers } from './controllers';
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
  holes?: HttpSite<Draft>['holes'];
}

/** Watches a file being read, and applies the frameworks that show in it. */
export class FrameworkReader {
  readonly tree: SyntaxTree;
  readonly templates: Templates;
  readonly routers: Routers;
  private frameworkId = '';
  private readonly pending: (() => void)[] = [];
  private annotations: Map<number, Annotation[]> | undefined;

  /** Undefined for a file in which no framework shows. */
  static watch(
    file: FileReader,
    family: string,
    frameworks: readonly Framework[],
  ): FrameworkReader | undefined {
    const active = frameworks.filter(({ families, mentions, paths }) => {
      if (!families.includes(family) || !(mentions ?? paths) || paths?.test(file.path) === false)
        return false;
      return mentions?.test(file.tree.source) ?? true;
    });
    return active.length > 0 ? new FrameworkReader(file, active) : undefined;
  }

  private constructor(
    readonly file: FileReader,
    private readonly active: readonly Framework[],
  ) {
    this.tree = file.tree;
    this.templates = new Templates(file);
    this.routers = new Routers(file);
    file.keepsAllValues = true;
    if (active.some(({ calls }) => calls))
      file.onCall = (value, site) => this.readCall(value, site);
  }

  finish(): void {
    for (const framework of this.active) {
      this.frameworkId = framework.id;
      this.readDeclarations(framework);
      framework.readFile?.(this);
    }
    for (const add of this.pending) add();
  }

  /** Runs `step` when all of the file has been read, as if from where the reading is now. */
  later(step: () => void, symbol = this.file.symbol): void {
    const { file, frameworkId } = this;
    const { scope } = file;
    this.pending.push(() => {
      const outer = { scope: file.scope, symbol: file.symbol };
      Object.assign(file, { scope, symbol });
      this.frameworkId = frameworkId;
      step();
      Object.assign(file, outer);
    });
  }

  /** The file's classes and interfaces. */
  types(): DraftDeclaration[] {
    return this.file.roots.filter(({ kind }) => kind === 'class' || kind === 'interface');
  }

  symbolOf({ symbol = 0 }: DraftDeclaration): SymbolFact {
    return this.file.symbols.at(symbol);
  }

  nodeOf({ symbol = 0 }: DraftDeclaration): SyntaxNode {
    return this.file.symbols.nodes[symbol]?.[1] ?? NONE;
  }

  annotationsOf({ symbol = 0 }: DraftDeclaration): Annotation[] {
    return this.allAnnotations().get(symbol) ?? [];
  }

  /** The methods of a type that have annotations. */
  annotatedIn(
    type: DraftDeclaration,
  ): { symbol: number; name: string; annotations: Annotation[] }[] {
    return [...this.allAnnotations()].flatMap(([symbol, annotations]) => {
      const { parent, kind, name } = this.file.symbols.at(symbol);
      return parent === type.symbol && kind === 'method' ? [{ symbol, name, annotations }] : [];
    });
  }

  /** Says that something outside the repository's code runs a definition. */
  mark(definition: DraftDeclaration, role: 'command' | 'handler' | 'callback'): void {
    this.note({ role, path: '', symbol: definition.symbol }, this.nodeOf(definition));
  }

  /** A router or client, with its own prefix or base URL if `prefix` is text. */
  createRouter(call: Call, prefix = NONE): Draft {
    const router = this.routers.create(this.tree.start(call.node));
    const path = this.templates.path(prefix);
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
    route.holes = [...this.templates.holesIn(route.path), ...(route.holes ?? [])];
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
    const holes = [...this.templates.holesIn(site.path), ...(site.holes ?? [])];
    file.httpSites.push({
      ...site,
      holes: holes.length > 0 ? holes : undefined,
      framework,
      method,
      symbol: site.symbol ?? file.symbol,
      line: this.lineOf(node),
    });
  }

  lineOf(node: SyntaxNode): number {
    return this.file.lines.at(this.tree.start(node));
  }

  private allAnnotations(): Map<number, Annotation[]> {
    return (this.annotations ??= annotationsIn(this.file));
  }

  private readDeclarations({ annotations, controllers, callbacks }: Framework): void {
    if (controllers) readControllers(this, controllers);
    if (!annotations && !callbacks) return;
    for (const definition of this.file.roots.filter(({ symbol }) => symbol)) {
      if (definition.kind === 'function' && callbacks?.test(this.symbolOf(definition).name))
        this.mark(definition, 'callback');
      for (const annotation of annotations ? this.annotationsOf(definition) : []) {
        if (!annotations || !Object.hasOwn(annotations, annotation.name)) continue;
        this.file.inSymbol(definition, () =>
          annotations[annotation.name]?.(this, definition, annotation),
        );
      }
    }
  }

  private readCall(value: Draft, site: SyntaxNode): Draft {
    const { tree } = this;
    const callee = value[1] as Draft;
    const isWord = tree.after(site) === site + 1;
    const name = isWord
      ? tree.text(site)
      : (/[\w$]*$/.exec(tree.text(site).replace(/<.*$/s, ''))?.[0] ?? '');
    let call: Call | undefined;
    for (const { id, calls } of this.active) {
      if (!calls || !Object.hasOwn(calls, name)) continue;
      this.frameworkId = id;
      const read = calls[name]?.(this, (call ??= new Call(this.file, name, site, callee, value)));
      if (!read) continue;
      if (read === true) return value;
      if (Array.isArray(read)) return this.routers.carrying(read, value);
      expectArguments(value, value.slice(2) as Draft[]);
      return read.value;
    }
    if (this.routers.count > 0) this.passRouters(callee, value.slice(2) as Draft[], site);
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
    const name = `${method} ${path.replace(/\/?\{\w+\?\}(?=\/|$)/, (hole) => (route.holes?.length ? '' : hole)) || '/'}`;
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
      holes: route.holes?.length ? route.holes : undefined,
    });
  }
}
