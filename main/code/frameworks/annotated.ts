import { joinUrl } from './urls';
import { controllersIn, pathsOf, type Annotation, type Controller } from './reading/annotations';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { HttpReader } from './reading/http-reader';
import { HTTP_METHODS } from '../extraction/http-sites';
import { addRoute, createsGroup } from './routing';

/** Frameworks whose routes are annotations on the methods of a class. */
interface AnnotationStyle {
  /** The annotation that holds a class's prefix. */
  prefix: RegExp;
  /** The annotations that make a method a route. The first group, if any, is the HTTP method. */
  route: RegExp;
  /** Gives the full path, where joining the two is not all there is to it. */
  join?: (prefix: string, path: string, controller: Controller, action: string) => string;
}

const VERBS = 'Get|Post|Put|Patch|Delete|Head|Options';

const nest: AnnotationStyle = {
  prefix: /^Controller$/,
  route: new RegExp(`^(?:(${VERBS})|All|Sse)$`),
};

const spring: AnnotationStyle = {
  prefix: /^RequestMapping$/,
  route: new RegExp(`^(?:(${VERBS})|Request)Mapping$`),
};

const aspNet: AnnotationStyle = {
  prefix: /^Route(Prefix)?$/,
  route: new RegExp(`^(?:Http(${VERBS})|Route)$`),
  join: (prefix, path, controller, action) =>
    joinUrl(/^~?\//.test(path) ? '' : prefix, path.replace(/^~/, ''))
      .replace(/\[controller\]/gi, controller.name.replace(/Controller$/, ''))
      .replace(/\[action\]/gi, action.replace(/Async$/, '')),
};

const readMinimalRoute: CallReader = (http, call) => {
  const path = http.templates.of(call.argument(0));
  return path === undefined ? undefined : addRoute(http, call, path) && true;
};

const readGlobalPrefix: CallReader = (http, call) => {
  http.note({ role: 'prefix', path: http.templates.orName(call.argument(0)) ?? '' }, call.site);
  return true;
};

export const annotatedFrameworks: Framework[] = [
  {
    id: 'nestjs',
    families: ['javascript'],
    mentions: /@Controller\b|setGlobalPrefix/,
    readFile: (http) => readControllers(http, nest),
    calls: {
      setGlobalPrefix: readGlobalPrefix,
    },
  },
  {
    id: 'spring',
    families: ['jvm'],
    mentions: /@(Rest)?Controller\b/,
    readFile: (http) => readControllers(http, spring),
  },
  {
    id: 'aspnet',
    families: ['dotnet'],
    mentions: /[[ ](Http[A-Z]\w+|Route)\b|\.Map[A-Z]/,
    readFile: (http) => readControllers(http, aspNet),
    calls: {
      ...forNames(['MapGet', 'MapPost', 'MapPut', 'MapPatch', 'MapDelete'], readMinimalRoute),
      MapGroup: createsGroup,
    },
  },
];

function readControllers(http: HttpReader, style: AnnotationStyle): void {
  const join = style.join ?? ((prefix: string, path: string) => joinUrl(prefix, path));
  for (const controller of controllersIn(http)) {
    const prefixes = pathsOf(controller.annotations.find(({ name }) => style.prefix.test(name)));
    for (const { symbol, name, annotations } of controller.actions) {
      for (const { methods, annotation } of routesAmong(annotations, style)) {
        const paths = prefixes.flatMap((prefix) =>
          pathsOf(annotation).map((path) => join(prefix, path, controller, name)),
        );
        for (const path of paths) http.routeTo(symbol, { methods, path, node: annotation.node });
      }
    }
  }
}

/** `[HttpGet]` next to `[Route("x")]` is one route: one gives the method and the other the path. */
function routesAmong(
  annotations: Annotation[],
  style: AnnotationStyle,
): { methods: string[]; annotation: Annotation }[] {
  const routes = annotations.flatMap((annotation) => {
    const match = style.route.exec(annotation.name);
    const listed = HTTP_METHODS.filter((each) =>
      new RegExp(`\\b${each}\\b`).test(annotation.arguments),
    );
    return match ? [{ methods: match[1] ? [match[1]] : listed, annotation }] : [];
  });
  const pathsOnly = routes.filter(({ methods }) => methods.length === 0);
  const methodsOnly = routes.filter(
    (route) => route.methods.length > 0 && !route.annotation.arguments,
  );
  if (pathsOnly.length === 0 || methodsOnly.length === 0) return routes;
  const methods = methodsOnly.flatMap((route) => route.methods);
  return routes
    .filter((route) => !methodsOnly.includes(route))
    .map((route) => (pathsOnly.includes(route) ? { ...route, methods } : route));
}
