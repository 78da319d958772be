import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import {
  declared,
  firstOf,
  generic,
  instance,
  member,
  optional,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { DESCRIBED_TYPES, STANDARD_ROOTS } from './builtins';

/**
 * Rust lets a module and a function share a name, and a field and a method too. Each kind has its
 * own spelling here, so that one look-up serves them all: `parse::`, `.parse`, `parse!`, `parse`.
 */

export function prefixName(name: string): string {
  return isCapitalised(name) ? name : `${name}::`;
}

export function moduleNameIn(member: string): string | undefined {
  return member.endsWith('::') ? member.slice(0, -2) : undefined;
}

export function fieldName(name: string): string {
  return /^\d/.test(name) ? name : `.${name}`;
}

export function isCapitalised(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}

export function nameIn(tree: SyntaxTree, node: SyntaxNode): string {
  return tree.text(node).replace(/^r#/, '');
}

/** The inline module around each one. It is not `outer`, since bare names do not reach there. */
export const enclosingModules = new WeakMap<DraftDeclaration, DraftDeclaration>();

/** What a path names. With `isPrefix` that is a module or a type rather than a value. */
export function readPath(file: FileReader, node: SyntaxNode, isPrefix = false): Draft {
  const { tree } = file;
  const type = tree.type(node);
  if (type.startsWith('generic_type')) {
    return generic(readPath(file, tree.child(node, 'type'), true), readTypeArguments(file, node));
  }
  if (type === 'bracketed_type') return readQualifiedSelf(file, tree.firstChild(node));
  if (!type.startsWith('scoped_')) return firstSegment(file, node, nameIn(tree, node), isPrefix);

  const path = tree.child(node, 'path');
  const name = nameIn(tree, tree.child(node, 'name'));
  if (path === NONE)
    return firstOf(['module', `extern ${name}`], firstSegment(file, node, name, true));
  const prefix = readPath(file, path, true);
  if (prefix[0] !== 'module' && !/(^|:)(Self|[a-z_]\w*)$/.test(tree.text(path))) {
    file.use('uses_type', prefix, path);
  }
  return nextSegment(prefix, name, isPrefix);
}

/** The same for a path that is given as words, as in an import or a macro's arguments. */
export function pathOf(
  file: FileReader,
  site: SyntaxNode,
  segments: string[],
  isPrefix: boolean,
): Draft {
  const [first = '', ...rest] = segments;
  return rest.reduce(
    (prefix, name, index) => nextSegment(prefix, name, isPrefix || index < rest.length - 1),
    firstSegment(file, site, first, isPrefix || rest.length > 0),
  );
}

export function readTypeArguments(file: FileReader, node: SyntaxNode): Draft[] {
  const { tree } = file;
  return tree
    .children(tree.child(node, 'type_arguments'))
    .filter((argument) => tree.type(argument) !== 'lifetime')
    .map((argument) => file.visit(argument));
}

/** The node that holds the last name of a path or a type. */
export function lastSegmentOf(tree: SyntaxTree, path: SyntaxNode): SyntaxNode {
  for (const field of ['function', 'field', 'name', 'trait', 'type']) {
    const inner = tree.child(path, field);
    if (inner !== NONE) return lastSegmentOf(tree, inner);
  }
  return path;
}

function firstSegment(file: FileReader, site: SyntaxNode, name: string, isPrefix: boolean): Draft {
  const { scope } = file;
  if (name === 'Self') return scope.receiver ? ['classOf', scope.receiver] : UNKNOWN;
  if (!isPrefix) return file.lookUp(site, 'any', name);
  if (name === 'crate') return ['module', 'crate'];
  if (name === 'self') return declared(scope.container());
  if (name === 'super') return parentOf(declared(scope.container()));

  const local = file.lookUp(site, 'any', prefixName(name));
  const known = scope.find(prefixName(name));
  if (known?.kind === 'typeParameter') return ['classOf', instance(local)];
  if (known || isCapitalised(name)) return local;
  if (STANDARD_ROOTS.has(name)) return ['builtin', '[library]'];
  // Before the 2018 edition, paths in imports began at the crate's root.
  return firstOf(
    ['module', `extern ${name}`],
    local,
    member(['module', 'crate'], prefixName(name)),
  );
}

function nextSegment(prefix: Draft, name: string, isPrefix: boolean): Draft {
  if (name === 'super') return parentOf(prefix);
  if (DESCRIBED_TYPES.has(name)) return firstOf(optional(prefix, name), ['builtin', name]);
  return member(prefix, isPrefix ? prefixName(name) : name);
}

function parentOf(module: Draft): Draft {
  if (module[0] === 'module') return ['module', `${module[1]} super`];
  const enclosing = module[0] === 'declared' && module[1] && enclosingModules.get(module[1]);
  return enclosing ? declared(enclosing) : ['module', 'super'];
}

/** `<T as Trait>` or `<T>`. */
function readQualifiedSelf(file: FileReader, node: SyntaxNode): Draft {
  if (file.tree.type(node) !== 'qualified_type') return ['classOf', file.visit(node)];
  const [type, trait] = [file.visitField(node, 'type'), file.visitField(node, 'alias')];
  return [
    'classOf',
    file.scope.find(file.fieldText(node, 'type'))?.kind === 'typeParameter' ? trait : type,
  ];
}
