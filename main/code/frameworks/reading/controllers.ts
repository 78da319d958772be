import { NONE } from '../../../../native/syntax-tree';
import { textLiteral } from '../../extraction/constant-text';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { BASE_ROUTER_NAME, HTTP_METHODS } from '../../extraction/http-sites';
import type { Annotation } from './annotations';
import type { FrameworkReader } from './reader';
import { joinUrl } from './urls';

/** How a framework makes routes of the annotations on a class and its methods. */
export interface ControllerStyle {
  /** The annotation that holds a class's prefix. */
  prefix: RegExp;
  /** The annotations that make a method a route. The first group, if any, is the HTTP method. */
  route: RegExp;
  /** The annotation that makes a class serve its routes. Without one, any concrete class does. */
  serves?: RegExp;
  /** An annotation that makes the routes requests to another service, or any on an interface. */
  requests?: RegExp | 'interfaces';
  /** A route that names no HTTP method is only a step towards others. */
  needsMethod?: true;
  /** A path that ignores the prefix. What the pattern matches is dropped. */
  absolute?: RegExp;
  /** What the framework replaces in a path, given the names of the class and the method. */
  tokens?: (controller: string, action: string) => Record<string, string>;
}

const PREFIX = '[route prefix]';
const INHERITED_PREFIX = '{inherited?}';
const PATH_OPTIONS = ['path', 'value', 'template'];

export function readControllers(reader: FrameworkReader, style: ControllerStyle): void {
  for (const type of reader.types()) new Controller(reader, style, type).read();
}

class Controller {
  private readonly annotations: Annotation[];
  /** Its own prefixes, or else the one that it may inherit. */
  private readonly prefixes: string[];

  constructor(
    private readonly reader: FrameworkReader,
    private readonly style: ControllerStyle,
    private readonly type: DraftDeclaration,
  ) {
    this.annotations = reader.annotationsOf(type);
    const own = this.annotations.filter(({ name }) => style.prefix.test(name));
    this.prefixes = own.flatMap((annotation) => this.pathsOf(annotation));
    const [prefix] = this.prefixes;
    if (prefix === undefined) this.prefixes = [type.bases?.length ? INHERITED_PREFIX : ''];
    else
      addMember(type, draftDeclaration('variable', PREFIX)).text = reader.templates.partsOf(prefix);
  }

  read(): void {
    const { reader, style, type } = this;
    const { requests, serves } = style;
    const isInterface = type.kind === 'interface';
    const client =
      requests instanceof RegExp
        ? this.annotations.find(({ name }) => requests.test(name))
        : undefined;
    if (client || (requests === 'interfaces' && isInterface)) return this.readRequests(client);
    if (requests === 'interfaces') return;

    const isAbstract = isInterface || /\babstract\b/.test(reader.symbolOf(type).signature);
    const isServed =
      !isAbstract && (!serves || this.annotations.some(({ name }) => serves.test(name)));
    // What a base declares is served under the prefix of each class that builds on it.
    const router = isServed
      ? undefined
      : declared(draftDeclaration('object', `${BASE_ROUTER_NAME} ${type.name}]`));
    const routes = this.routes();
    for (const { symbol, name, methods, path, node } of routes) {
      const isAbsolute = style.absolute?.test(path) === true;
      for (const prefix of isServed && !isAbsolute ? this.prefixes : ['']) {
        const full = this.withTokens(
          joinUrl(prefix, path.replace(style.absolute ?? '', '')),
          isServed,
          name,
        );
        reader.routeTo(symbol, {
          methods,
          path: full,
          node,
          router: isAbsolute ? undefined : router,
          holes: this.holes(name),
        });
      }
    }
    if (router && routes.length === 0) return;
    // Each framework serves only the routes that are written in its own way.
    const served = `[routes ${style.prefix.source}]`;
    if (router) addMember(type, draftDeclaration('alias', served)).values = [router];
    for (const base of type.bases ?? []) {
      for (const prefix of isServed ? this.prefixes : ['']) {
        const site = {
          role: 'mount',
          path: this.withTokens(prefix, isServed),
          symbol: type.symbol,
          router,
        } as const;
        reader.note(
          { ...site, target: optional(base, served), holes: this.holes() },
          reader.nodeOf(type),
        );
      }
    }
  }

  private readRequests(client: Annotation | undefined): void {
    const { reader } = this;
    const [host, base] = [client?.option('url'), client?.option('path')].map(
      (node = NONE) => reader.templates.path(node) ?? '',
    );
    for (const { symbol, methods, path, node } of this.routes()) {
      const parts = [base ?? '', this.prefixes[0]?.replace(INHERITED_PREFIX, '') ?? '', path];
      // A placeholder of the configuration is a host that is only known at run time.
      const url = (host ?? '').replace(
        /^\$\{(.*?)[:}].*$/,
        (_, name: string) => `{${name.replace(/\W/g, '_')}}`,
      );
      const full = /^\w+:\/\//.test(path) ? path : url + joinUrl(...parts);
      if (path || methods.length > 0)
        reader.note(
          { role: 'request', method: methods[0]?.toUpperCase(), path: full, symbol },
          node,
        );
    }
  }

  /** `[HttpGet]` next to `[Route("x")]` is one route: one gives the method and the other the path. */
  private routes(): {
    symbol: number;
    name: string;
    methods: string[];
    path: string;
    node: number;
  }[] {
    const { reader, style, type } = this;
    return reader.annotatedIn(type).flatMap(({ symbol, name, annotations }) => {
      let routes = annotations.flatMap((annotation) => {
        const match = style.route.exec(annotation.name);
        const given = reader.tree.text(annotation.option('method', 'methods'));
        const listed = HTTP_METHODS.filter((each) => new RegExp(`\\b${each}\\b`).test(given));
        return match ? [{ methods: match[1] ? [match[1]] : listed, annotation }] : [];
      });
      const methodsOnly = routes.filter(
        ({ methods, annotation }) => methods.length > 0 && !annotation.text,
      );
      if (methodsOnly.length > 0 && routes.some(({ methods }) => methods.length === 0)) {
        const methods = methodsOnly.flatMap((route) => route.methods);
        routes = routes
          .filter((route) => !methodsOnly.includes(route))
          .map((route) => (route.methods.length === 0 ? { ...route, methods } : route));
      }
      return routes
        .filter(({ methods }) => methods.length > 0 || !style.needsMethod)
        .flatMap(({ methods, annotation }) =>
          this.pathsOf(annotation).map((path) => ({
            symbol,
            name,
            methods,
            path,
            node: annotation.node,
          })),
        );
    });
  }

  private pathsOf(annotation: Annotation): string[] {
    const named = annotation.option(...PATH_OPTIONS);
    const given =
      named === NONE
        ? annotation.arguments.filter((node) => this.reader.tree.type(node) !== 'object')
        : [named];
    const paths = given.flatMap((node) => this.reader.templates.pathsIn(node));
    const lowered = (token: string): string => (this.style.tokens ? token.toLowerCase() : token);
    return paths.length > 0 ? paths.map((path) => path.replace(/\[\w+\]/g, lowered)) : [''];
  }

  private withTokens(path: string, isServed: boolean, action = ''): string {
    const tokens = this.style.tokens?.(isServed ? this.type.name : '', action) ?? {};
    return path.replace(/\[\w+\]/g, (token) => tokens[token] || token);
  }

  /** An inherited prefix may hold tokens too. */
  private holes(action = ''): [string, Draft][] {
    const tokens = Object.entries(this.style.tokens?.(this.type.name, action) ?? {}).filter(
      ([, text]) => text,
    );
    if (this.prefixes[0] !== INHERITED_PREFIX) return [];
    const inherited = optional(instance(declared(this.type)), PREFIX);
    return [
      [INHERITED_PREFIX, inherited],
      ...tokens.map(([token, text]): [string, Draft] => [token, textLiteral(text)]),
    ];
  }
}
