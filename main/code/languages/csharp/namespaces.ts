import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { declareImport, openInScope, Packages } from '../packages';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  firstOf,
  generic,
  member,
  optional,
  present,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { ModuleTarget, Project } from '../language';
import { folderOf, foldersAbove } from '../paths';
import { pathOf, typeArgumentsOf } from './types';

export const namespaces = new Packages('dotnet');

/** The specifier of the `global using` directives that apply to a file. */
const GLOBAL_USINGS = '[global]';
/** The name under which those directives list the namespaces that they open. */
const OPENED = '[opened]';
/** Names that no project file declares come from a library, often through implicit usings. */
const LIBRARIES = '[libraries]';

export const namespaceVisitors: Visitors = {
  file_scoped_namespace_declaration: enterNamespace,

  namespace_declaration(file, node) {
    const { scope } = file;
    enterNamespace(file, node);
    file.visitField(node, 'body');
    file.scope = scope;
  },

  using_directive(file, node) {
    const { tree } = file;
    const alias = file.fieldText(node, 'name');
    const target = file.use('imports', targetOf(file, node), node);
    if (tree.childOfType(node, 'global') !== NONE) declareGlobally(file, alias || OPENED, target);
    else if (alias) declareImport(file, alias, target);
    else openInScope(file, target);
  },
};

export function readUnit(file: FileReader): void {
  namespaces.join(file, file.module, []);
  file.visit(0);
  const globals: Draft = ['module', GLOBAL_USINGS];
  openInScope(file, globals);
  openInScope(file, optional(globals, OPENED));
  openInScope(file, ['module', LIBRARIES]);
}

/** A `global using` holds in the folder of the nearest project file. */
export function locate(specifier: string, from: string, project: Project): ModuleTarget {
  if (specifier !== GLOBAL_USINGS) return namespaces.locate(specifier, from, project);
  const folder = foldersAbove(from).find((each) => project.hasKey(`csproj:${each}`));
  return { package: usingsKey(folder ?? '') };
}

export function projectKey(projectFile: string): string {
  return `csproj:${folderOf(projectFile)}`;
}

/** The dotted name of the namespace being read, as its parts. */
export function currentNamespace(file: FileReader): string[] {
  let container = file.scope.container();
  while (container.outer && container.kind !== 'namespace') container = container.outer;
  return (container.package ?? '').slice(namespaces.keyOf('').length).split('.').filter(Boolean);
}

function usingsKey(folder: string): string {
  return `global-usings:${folder}`;
}

/** `namespace A.B` is `B` inside `A`, and names are searched in both. */
function enterNamespace(file: FileReader, node: SyntaxNode): void {
  for (const name of pathOf(file, file.tree.child(node, 'name'))) {
    namespaces.enter(file, [...currentNamespace(file), name]);
  }
}

/** The file cannot know which folder above it is the project's, so it adds to them all. */
function declareGlobally(file: FileReader, name: string, target: Draft): void {
  for (const folder of foldersAbove(file.path)) {
    const key = usingsKey(folder);
    let usings = file.module.members?.find((each) => each.package === key);
    usings ??= addMember(file.module, draftDeclaration('namespace', '', Flag.Unexported));
    usings.package = key;
    addMember(usings, draftDeclaration('alias', name)).values = [target];
  }
}

function targetOf(file: FileReader, directive: SyntaxNode): Draft {
  const { tree } = file;
  const node = tree.children(directive).at(-1) ?? NONE;
  const path = pathOf(file, node);
  const outer = currentNamespace(file);
  const namespaceAt = (names: string[]): Draft => {
    const prefixes = [outer, ...outer.map((_, index) => outer.slice(0, -index - 1))];
    return ['module', prefixes.map((prefix) => [...prefix, ...names].join('.')).join(' ')];
  };
  const isStatic = tree.childOfType(directive, 'static') !== NONE;
  if (!isStatic && tree.child(directive, 'name') === NONE) return namespaceAt(path);

  const name = path.at(-1) ?? '';
  const type = member(namespaceAt(path.slice(0, -1)), name);
  const nested = member(member(namespaceAt(path.slice(0, -2)), path.at(-2) ?? ''), name);
  const library: Draft = path[0] === 'System' ? ['builtin', name] : type;
  return generic(firstOf(present(type), present(nested), library), typeArgumentsOf(file, node));
}
