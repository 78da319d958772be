import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Packages } from '../packages';
import type { DeclarationKind } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  firstOf,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { ModuleTarget, Project } from '../language';
import { folderOf, joinPath } from '../paths';

export const namespaces = new Packages('php');

/** Classes, functions and constants have separate names, and only constants mind letter case. */
export type NameKind = 'class' | 'function' | 'const';

interface Context {
  container: DraftDeclaration;
  path: string[];
  imports: Map<string, string[]>;
}

const contexts = new WeakMap<FileReader, Context>();
const LIBRARY: Draft = ['builtin', ''];
const FILE_PREFIX = './';

export const namespaceVisitors: Visitors = {
  namespace_definition(file, node) {
    const { scope } = file;
    const path = partsOf(file.fieldText(node, 'name'));
    namespaces.enter(
      file,
      path.map((name) => name.toLowerCase()),
    );
    contexts.set(file, { container: file.scope.container(), path, imports: new Map() });
    // Names are bound by `globalNamed` alone, so the scope is not needed.
    file.scope = scope;
    file.visitField(node, 'body');
  },

  namespace_use_declaration(file, node) {
    const { tree } = file;
    const group = tree.child(node, 'body');
    const prefix = partsOf(tree.text(tree.childOfType(node, 'namespace_name')));
    const kindIn = (part: SyntaxNode): string | undefined =>
      /^(?:use\s+)?(function|const)\s/i.exec(tree.text(part))?.[1]?.toLowerCase();
    for (const clause of tree.children(group === NONE ? node : group)) {
      const kind = (kindIn(clause) ?? kindIn(node) ?? 'class') as NameKind;
      const path = [...prefix, ...partsOf(tree.text(tree.firstChild(clause)))];
      const alias = file.fieldText(clause, 'alias') || (path.at(-1) ?? '');
      contextOf(file).imports.set(keyOf(kind, alias), path);
      file.use('imports', lookUp(kind, path), clause);
    }
  },

  include_expression: readInclude,
  include_once_expression: readInclude,
  require_expression: readInclude,
  require_once_expression: readInclude,
};

export function locate(specifier: string, from: string, project: Project): ModuleTarget {
  if (!specifier.startsWith(FILE_PREFIX)) return namespaces.locate(specifier, from, project);
  const file = joinPath(folderOf(from), specifier);
  return project.hasFile(file) ? { file } : 'unknown';
}

/** Wherever a class, function or constant is written, it belongs to the namespace. */
export function declareGlobal(
  file: FileReader,
  as: DeclarationKind,
  kind: NameKind,
  name: string,
): DraftDeclaration {
  return addMember(contextOf(file).container, draftDeclaration(as, keyOf(kind, name)));
}

/** What a name means under the namespace and its imports. What the project lacks is a library's. */
export function globalNamed(file: FileReader, kind: NameKind, written: string): Draft {
  const { path, imports } = contextOf(file);
  const parts = partsOf(written);
  const [first = '', ...rest] = parts;
  const imported = imports.get(keyOf(rest.length > 0 ? 'class' : kind, first));
  const candidates = [[...path, ...parts]];
  if (written.startsWith('\\')) candidates[0] = parts;
  else if (rest.length > 0 && first.toLowerCase() === 'namespace')
    candidates[0] = [...path, ...rest];
  else if (imported) candidates[0] = [...imported, ...rest];
  else if (kind !== 'class' && rest.length === 0) candidates.push(parts);
  return firstOf(...candidates.map((candidate) => lookUp(kind, candidate)), LIBRARY);
}

function lookUp(kind: NameKind, path: string[]): Draft {
  const namespace = path.slice(0, -1).join('.').toLowerCase();
  return optional(['module', namespace], keyOf(kind, path.at(-1) ?? ''));
}

function keyOf(kind: NameKind, name: string): string {
  if (kind === 'const') return `#${name}`;
  return kind === 'function' ? `${name.toLowerCase()}()` : name.toLowerCase();
}

function contextOf(file: FileReader): Context {
  let context = contexts.get(file);
  if (!context)
    contexts.set(file, (context = { container: file.module, path: [], imports: new Map() }));
  return context;
}

function partsOf(name: string): string[] {
  return name.split('\\').filter(Boolean);
}

/** Only a path that is written out, alone or after `__DIR__`, can be followed. */
function readInclude(file: FileReader, node: SyntaxNode): void {
  const argument = file.tree.text(file.tree.firstChild(node));
  const path = /^\(?\s*(?:__DIR__\s*\.\s*['"]\/|['"])([^'"$]+)['"]\s*\)?$/.exec(argument)?.[1];
  if (path) file.use('imports', ['module', FILE_PREFIX + path], node);
  else file.visitChildren(node);
}
