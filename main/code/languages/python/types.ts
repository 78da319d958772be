import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { parseWrittenType, type TypeSyntax } from '../../extraction/written-types';
import { words } from '../language';
import { TYPING_NAMES } from './builtins';

/** Forms that only qualify their first argument. */
const QUALIFIERS = words('Annotated ClassVar Final InitVar Mapped NotRequired Optional Required');
const OPAQUE = words('Any object Literal TypeGuard TypeIs TypeAlias Generic Protocol ABC');

/** A value of the annotated type. */
export function readType(file: FileReader, node: SyntaxNode): Draft {
  return node === NONE ? UNKNOWN : valueOfType(file, readTypeParts(file, node), node);
}

export function valueOfType(file: FileReader, type: TypeSyntax, site: SyntaxNode): Draft {
  const name = type.path.at(-1) ?? '';
  if (name === 'Literal') return UNKNOWN;
  if (name === 'Callable') return callable(file, type.items, site);
  const items = (name === 'Annotated' ? type.items.slice(0, 1) : type.items).map((item) =>
    valueOfType(file, item, site),
  );

  if (name === 'None' || name === 'NoReturn' || name === 'Never') return NOTHING;
  if (name === 'Union') return either(items);
  if (QUALIFIERS.has(name)) return items[0] ?? UNKNOWN;
  if (name === 'Type' || name === 'type') return items[0] ? ['classOf', items[0]] : UNKNOWN;
  if (name === 'Self' && file.scope.enclosingClass) return ['self', file.scope.enclosingClass];
  if (name === '' || name === '...' || OPAQUE.has(name)) return UNKNOWN;
  if (/^[Tt]uple$/.test(name) && type.items[1]?.path[0] === '...') {
    return builtin('list', items[0] ?? UNKNOWN);
  }

  const standard = TYPING_NAMES.get(name);
  if (standard && !isOwnType(file, type.path)) return builtin(standard, ...items);
  const [first = '', ...rest] = type.path;
  const named = rest.reduce(member, file.lookUp(site, 'any', first));
  return instance(file.use('uses_type', named, site), items);
}

/** `Mapping` is the project's own when it is defined here or imported from anywhere but the library. */
function isOwnType(file: FileReader, [first = '']: string[]): boolean {
  const declaration = file.scope.find(first);
  if (!declaration) return false;
  let origin = declaration.values?.[0];
  if (origin?.[0] === 'member') origin = origin[1] as Draft;
  const isStandard = origin?.[0] === 'module' && /^(typing|collections|contextlib)/.test(origin[1]);
  return declaration.kind !== 'alias' || !isStandard;
}

function callable(file: FileReader, [parameters, result]: TypeSyntax[], site: SyntaxNode): Draft {
  const signature = draftDeclaration('function', '', Flag.Typed);
  signature.parameters = parameters?.items.map((type) => ({
    ...draftDeclaration('parameter', '', Flag.Typed),
    values: [valueOfType(file, type, site)],
  }));
  signature.values = [result ? valueOfType(file, result, site) : UNKNOWN];
  return declared(signature);
}

/** Annotations come as expressions, as type nodes or in quotes; this makes one shape of them. */
export function readTypeParts(file: FileReader, node: SyntaxNode): TypeSyntax {
  const { tree } = file;
  const each = (nodes: SyntaxNode[]): TypeSyntax[] =>
    nodes.map((item) => readTypeParts(file, item));
  switch (tree.type(node)) {
    case 'type':
    case 'parenthesized_expression':
      return readTypeParts(file, tree.firstChild(node));
    case 'identifier':
    case 'none':
    case 'ellipsis':
    case 'attribute':
    case 'member_type':
      if (!/^[\p{L}\p{N}_.]+$/u.test(tree.text(node))) break;
      return { path: tree.text(node) === '...' ? ['...'] : tree.text(node).split('.'), items: [] };
    case 'string':
      return parseWrittenType(tree.text(tree.childOfType(node, 'string_content')));
    case 'list':
      return { path: [], items: each(tree.children(node)) };
    case 'generic_type': {
      const items = each(tree.children(tree.childOfType(node, 'type_parameter')));
      return { path: [tree.text(tree.firstChild(node))], items };
    }
    case 'subscript': {
      const { path } = readTypeParts(file, tree.child(node, 'value'));
      return { path, items: each(tree.children(node, 'subscript')) };
    }
    case 'union_type':
    case 'binary_operator':
      return { path: ['Union'], items: each(tree.children(node)) };
  }
  // Such as `Depends(load_user)` in an `Annotated`, which holds calls and references of its own.
  file.visit(node);
  return { path: [], items: [] };
}
