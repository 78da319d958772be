import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { ModuleAddress, Project } from '../language';
import { beginBody, bodyOf, selfIn } from './context';

/**
 * Any file may reopen a class or module. Its constants are members of a package named by its path,
 * and its methods belong to a type in parts. A module that only wraps other definitions is no part,
 * so that the one around every file of a gem costs nothing.
 */
export const TOP_LEVEL = 'ruby:';

export const constantVisitors: Visitors = {
  class: readOpening,
  module: readOpening,
  constant: (file, node) => file.reference(node),

  scope_resolution(file, node) {
    const scope = file.tree.child(node, 'scope');
    const outer: Draft = scope === NONE ? ['module', TOP_LEVEL] : file.visit(scope);
    file.supersede(outer);
    return file.memberReference(outer, file.tree.child(node, 'name'));
  },

  singleton_class(file, node) {
    const { enclosingClass } = file.scope;
    file.inScope('function', () => {
      beginBody(file, { namespace: bodyOf(file).namespace, isSingleton: true });
      // Methods added to any other object are not the class's.
      if (![enclosingClass?.name, 'self'].includes(file.fieldText(node, 'value'))) {
        file.scope.enclosingClass = draftDeclaration('class');
        file.scope.receiver = UNKNOWN;
      }
      file.visitField(node, 'body');
    });
  },
};

export function locateNamespace(
  parent: ModuleAddress,
  name: string,
  project: Project,
): ModuleAddress | undefined {
  const key = 'package' in parent ? `${parent.package}::${name}` : undefined;
  return key !== undefined && project.hasKey(key) ? { package: key } : undefined;
}

/** Reads `NAME = value`. `Struct.new` and `Class.new` make classes, with a block for a body. */
export function readConstant(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'left');
  const value = tree.child(node, 'right');
  const maker = `${file.fieldText(value, 'receiver')}.${file.fieldText(value, 'method')}`;
  if (/^((Struct|Class)\.new|Data\.define)$/.test(maker)) {
    const base = maker === 'Class.new' ? tree.firstChild(tree.child(value, 'arguments')) : NONE;
    const body = tree.child(tree.child(value, 'block'), 'body');
    return open(file, { node, path: [name], base, body });
  }
  const constant = addMember(bodyOf(file).namespace, draftDeclaration('variable', name));
  const isTable = /^(hash|array|call)$/.test(tree.type(value)) && tree.text(value).includes('\n');
  const body = isTable ? value : NONE;
  file.defineSymbol(constant, { name, kind: 'constant', node, body, exported: true });
  constant.values = [file.inSymbol(constant, () => file.visit(value))];
}

interface Opening {
  node: SyntaxNode;
  /** As written. It starts with an empty name after a leading `::`. */
  path: string[];
  base: SyntaxNode;
  body: SyntaxNode;
}

function readOpening(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const path = file.fieldText(node, 'name').split('::');
  const base = tree.firstChild(tree.child(node, 'superclass'));
  open(file, { node, path, base, body: tree.child(node, 'body') });
}

function open(file: FileReader, { node, path, base, body }: Opening): void {
  const { tree } = file;
  const name = path.at(-1) ?? '';
  const isModule = tree.type(node) === 'module';
  const isWrapper =
    isModule && body !== NONE && tree.children(body).every((each) => onlyDefines(file, each));
  const outer = namespaceFor(file, path);
  const namespace = addNamespace(file, outer, name);
  const type = isWrapper ? undefined : addMember(outer, draftDeclaration('class', name));
  const opened = type ?? namespace;
  file.defineSymbol(opened, {
    name,
    kind: isWrapper ? 'namespace' : isModule ? 'trait' : 'class',
    node,
    body: body === NONE ? tree.childOfType(node, 'end') : body,
    qualifier: path.slice(0, -1).filter(Boolean).join('.'),
    exported: true,
  });

  file.inSymbol(opened, () => {
    if (type) {
      type.package = `type ${namespace.package}`;
      type.spreads = [['module', namespace.package ?? TOP_LEVEL]];
      if (base !== NONE) type.bases = [instance(file.use('extends', file.visit(base), base))];
    }
    const readBody = (): void => {
      beginBody(file, { namespace });
      file.scope.enclosingClass = type;
      file.scope.receiver = type && selfIn(type, true);
      file.scope.frame = undefined;
      file.visit(body);
    };
    file.inScope('container', () => file.inScope('function', readBody), opened);
  });
}

function onlyDefines(file: FileReader, node: SyntaxNode): boolean {
  const type = file.tree.type(node);
  if (type === 'call')
    return /^(autoload|require\w*|private_constant)$/.test(file.fieldText(node, 'method'));
  return type === 'class' || type === 'module' || type === 'assignment';
}

/** The namespace that holds the last name of `path`. */
function namespaceFor(file: FileReader, path: string[]): DraftDeclaration {
  const { namespace } = bodyOf(file);
  const [first = ''] = path;
  if (path.length === 1) return namespace;
  // `class Shop::Cart` inside `module Shop` means that same `Shop`.
  const around = (namespace.package ?? '').split('::').slice(1);
  const shared = first === '' ? 0 : around.lastIndexOf(first);
  const names = [...(shared === -1 ? around : around.slice(0, shared)), ...path.slice(0, -1)];
  return names
    .filter(Boolean)
    .reduce((outer, name) => addNamespace(file, outer, name), file.module);
}

function addNamespace(file: FileReader, outer: DraftDeclaration, name: string): DraftDeclaration {
  const hidden = Flag.Unexported | Flag.ExportOnly;
  const namespace = addMember(file.module, draftDeclaration('namespace', '', hidden));
  namespace.package = `${outer.package}::${name}`;
  return namespace;
}
