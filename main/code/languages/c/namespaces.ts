import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, type DeclarationKind } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  instance,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { ModuleAddress, Project } from '../language';
import { isHeader } from './includes';
import { partsOf, readName, type NamePart } from './names';

export const namespaceVisitors: Visitors = {
  namespace_definition(file, node) {
    const { tree } = file;
    const name = tree.child(node, 'name');
    // What an anonymous or inline namespace holds is found in the namespace around it.
    const isTransparent = name === NONE || tree.childOfType(node, 'inline') !== NONE;
    const enter = ([part, ...rest]: NamePart[]): void => {
      if (!part) return void file.visitField(node, 'body');
      inNamespace(file, part.text, (namespace) => {
        file.provides.push(`namespace ${namespace.package}`);
        enter(rest);
      });
    };
    enter(isTransparent ? [] : partsOf(tree, name));
  },

  namespace_alias_definition(file, node) {
    const target = readName(file, file.tree.children(node).at(-1) ?? NONE, 'type');
    declareName(file, 'alias', file.fieldText(node, 'name'), node).values = [target];
  },

  using_declaration(file, node) {
    const { tree } = file;
    const name = tree.firstChild(node);
    if (tree.text(name) === 'std') return;
    const target = readName(file, name);
    const container = file.scope.container();
    if (tree.childOfType(node, 'namespace') !== NONE) (container.opens ??= []).push(target);
    // In a class it only repeats what is inherited anyway.
    else if (file.scope.declaration?.kind !== 'class') {
      declareName(file, 'alias', partsOf(tree, name).at(-1)?.text ?? '', node).values = [target];
    }
  },
};

export function locateNamespace(
  parent: ModuleAddress,
  name: string,
  project: Project,
): ModuleAddress | undefined {
  if (!('package' in parent)) return undefined;
  const key = `${parent.package}::${name}`;
  return project.hasKey(`namespace ${key}`) ? { package: key } : undefined;
}

/** Declares a name that has no linkage of its own: other files see it only in a header. */
export function declareName(
  file: FileReader,
  kind: DeclarationKind,
  name: string,
  node: SyntaxNode,
): DraftDeclaration {
  const isLocal = file.scope.kind !== 'container';
  const declaration = file.declare(kind, name, isLocal ? { from: file.tree.start(node) } : {});
  if (isInNamespace(file) && !isHeader(file.path)) declaration.flags |= Flag.Unexported;
  return declaration;
}

export function isInNamespace(file: FileReader): boolean {
  return file.scope.declaration?.package !== undefined;
}

/** Whether a declaration is `static`, or inside an anonymous namespace. */
export function isInternal({ tree }: FileReader, node: SyntaxNode): boolean {
  for (let outer = tree.parent(node); outer > 0; outer = tree.parent(outer)) {
    const isNamespace = tree.type(outer) === 'namespace_definition';
    if (isNamespace && tree.child(outer, 'name') === NONE) return true;
  }
  return tree.children(node).some((child) => {
    return tree.type(child) === 'storage_class_specifier' && tree.text(child) === 'static';
  });
}

/**
 * Reads a definition such as `a::b::f` from inside `a::b`. One file cannot tell whether those are
 * namespaces or types, so each step is entered as both. `read` gets the innermost namespace.
 */
export function inQualifiers(
  file: FileReader,
  [part, ...rest]: readonly NamePart[],
  read: (namespace: DraftDeclaration | undefined) => void,
): void {
  if (!part) return read(file.scope.declaration?.outer);
  if (part.text === '') return inQualifiers(file, rest, read);
  const type = file.lookUp(part.node, 'type', part.text);
  inNamespace(file, part.text, (namespace) => {
    const known = namespace.members?.find(({ kind }) => kind === 'extension');
    const extension = known ?? addHidden(namespace, 'extension', part.text);
    extension.values ??= [instance(type)];
    const readInside = (): void => {
      file.scope.receiver = ['self', extension];
      inQualifiers(file, rest, read);
    };
    file.inScope('container', readInside, extension);
  });
}

const namespacesOf = new WeakMap<FileReader, Map<string, DraftDeclaration>>();

function inNamespace(
  file: FileReader,
  name: string,
  read: (namespace: DraftDeclaration) => void,
): void {
  let outer = file.scope.container();
  while (outer.package === undefined && outer.outer) outer = outer.outer;
  const key = `${outer.package}::${name}`;
  const known = namespacesOf.get(file) ?? new Map<string, DraftDeclaration>();
  const namespace = known.get(key) ?? addHidden(outer, 'namespace', '');
  namespacesOf.set(file, known.set(key, namespace));
  namespace.package = key;
  file.inScope('container', () => read(namespace), namespace);
}

function addHidden(owner: DraftDeclaration, kind: DeclarationKind, name: string): DraftDeclaration {
  return addMember(owner, draftDeclaration(kind, name, Flag.Unexported | Flag.ExportOnly));
}
