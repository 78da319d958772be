import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { declared, draftDeclaration, type Draft } from '../extraction/drafts';
import { extensionName } from '../languages/packages';
import { argumentsOf } from './reading/call';
import type { Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { routerTakenBy } from './reading/routers';
import { joinUrl } from './reading/urls';
import { LOWER_METHODS } from './routing';

export const ktor: Framework = {
  id: 'ktor',
  families: ['jvm'],
  mentions: /\bio\.ktor\.(server\.)?routing\b/,
  readFile(reader) {
    for (const definition of reader.file.roots.filter(
      ({ kind, symbol }) => kind === 'function' && symbol,
    )) {
      // An extension of `Route` is served wherever it is called.
      const isPart = /\bRout(e|ing)\.\w+\(/.test(reader.symbolOf(definition).signature);
      const router = isPart ? reader.routers.takenBy(definition, 0) : undefined;
      const body = reader.tree.childOfType(reader.nodeOf(definition), 'function_body');
      reader.file.inSymbol(definition, () =>
        readRoutes(reader, body, isPart ? '' : undefined, router),
      );
    }
  },
};

/** `prefix` is undefined outside `routing { }`. */
function readRoutes(
  reader: FrameworkReader,
  node: SyntaxNode,
  prefix?: string,
  router?: Draft,
): void {
  const { tree, file, templates } = reader;
  const block = tree.childOfType(node, 'annotated_lambda');
  const head = tree.type(node + 1) === 'call_expression' ? node + 1 : node;
  const name =
    tree.type(node) === 'call_expression' && tree.type(head + 1) === 'identifier'
      ? tree.text(head + 1)
      : '';
  if (name === '') {
    for (const child of tree.children(node)) readRoutes(reader, child, prefix, router);
  } else if (prefix === undefined) {
    if (block !== NONE) readRoutes(reader, block, name === 'routing' ? '' : undefined);
  } else if (block === NONE) {
    const part = file.lookUp(node, 'any', extensionName(name));
    reader.note({ role: 'mount', path: prefix, router, target: routerTakenBy(part, 0) }, node);
  } else {
    const isRoute = LOWER_METHODS.includes(name);
    const [first = NONE] = isRoute || name === 'route' ? argumentsOf(tree, head) : [];
    // With a type and no text, the path is in that type's annotation.
    const isTyped = isRoute && first === NONE && tree.childOfType(head, 'type_arguments') !== NONE;
    const path = joinUrl(prefix, isTyped ? '${resource}' : (templates.path(first) ?? ''));
    if (!isRoute) return readRoutes(reader, block, path, router);
    reader.route({
      methods: [name],
      path,
      router,
      handler: declared(draftDeclaration('function')),
      node,
    });
  }
}
