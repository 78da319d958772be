import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  either,
  instance,
  itemAt,
  iterated,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';
import { readConstant } from './constants';

export const variableVisitors: Visitors = {
  instance_variable: readField,
  class_variable: readField,

  assignment(file, node) {
    const left = file.tree.child(node, 'left');
    if (file.tree.type(left) === 'constant') return readConstant(file, node);
    const value = file.visitField(node, 'right');
    assign(file, left, value, node);
    return value;
  },

  operator_assignment(file, node) {
    const left = file.tree.child(node, 'left');
    const value = file.visitField(node, 'right');
    const isNew =
      file.tree.type(left) === 'identifier' && !scopeOfLocal(file, file.tree.text(left));
    const before = isNew ? value : file.visit(left);
    if (file.fieldText(node, 'operator') !== '||=') return before;
    // `@lamp ||= Lamp.new` is how a field gets its first value.
    const isField = file.tree.type(left).endsWith('_variable');
    if (file.tree.type(left) !== 'element_reference') {
      assign(file, left, isField ? value : either([before, value]), node);
    }
    return isField ? before : either([before, value]);
  },

  for(file, node) {
    const source = file.tree.child(node, 'value');
    const items = iterated(file.visit(file.tree.firstChild(source)));
    assign(file, file.tree.child(node, 'pattern'), items, source);
    file.visitField(node, 'body');
  },

  rescue(file, node) {
    const { tree } = file;
    const caught = file.visitEach(tree.child(node, 'exceptions')).map((type) => instance(type));
    const variable = tree.firstChild(tree.child(node, 'variable'));
    let value = UNKNOWN;
    file.inBranch(node, () => {
      if (variable !== NONE)
        assign(file, variable, caught.length > 0 ? either(caught) : UNKNOWN, variable);
      value = file.visitField(node, 'body');
    });
    return value;
  },

  in_clause(file, node) {
    const { tree } = file;
    const pattern = tree.child(node, 'pattern');
    for (let inner = pattern; inner < tree.after(pattern); inner++) {
      const isKey = tree.type(inner) === 'hash_key_symbol';
      if (tree.type(inner) === 'constant') file.visit(inner);
      else if (isKey || tree.type(inner) === 'identifier') bindLocal(file, inner, UNKNOWN, pattern);
    }
    file.visitField(node, 'guard');
    return file.visitField(node, 'body');
  },
};

/** The scope that holds a local. Blocks see those around them, and methods do not. */
export function scopeOfLocal(file: FileReader, name: string): Scope | undefined {
  let scope: Scope | undefined = file.scope;
  while (scope && !scope.own(name)) scope = scope.kind === 'block' ? scope.parent : undefined;
  return scope;
}

/** Gives `target` a value, from the end of the node `after`. */
export function assign(
  file: FileReader,
  target: SyntaxNode,
  value: Draft,
  after: SyntaxNode,
): void {
  const { tree } = file;
  switch (tree.type(target)) {
    case 'identifier':
      return bindLocal(file, target, value, after);
    case 'instance_variable':
    case 'class_variable': {
      const type = file.scope.enclosingClass;
      const name = fieldName(tree.text(target), file.scope.receiver);
      // Outside any class, as in a test's blocks, the file is all that holds them together.
      const field = draftDeclaration('variable', name, type ? 0 : Flag.Unexported);
      addMember(type ?? file.module, field).values = [value];
      if (!type) return;
      const rank = file.scope.frame?.declaration.name === 'initialize' ? 1 : 2;
      const node = tree.type(after).endsWith('assignment') ? after : target;
      file.fields.add(field, {
        name: tree.text(target).replace(/^@+/, ''),
        node,
        rank,
        exported: false,
      });
      file.use('writes', member(file.scope.receiver ?? UNKNOWN, name), target);
      return;
    }
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'destructured_parameter':
      return tree.children(target).forEach((item, position) => {
        assign(file, item, itemAt(value, position), after);
      });
    case 'rest_assignment':
    case 'splat_parameter':
      return assign(file, tree.firstChild(target), UNKNOWN, after);
    case 'call': {
      const name = tree.child(target, 'method');
      const setter = member(file.visitField(target, 'receiver'), `${tree.text(name)}=`);
      return void file.call(setter, [value], name);
    }
    default:
      file.visit(target);
  }
}

/** A class has instance variables of its own, apart from those of its instances. */
export function fieldName(written: string, self: Draft | undefined): string {
  return self?.[0] === 'classOf' && !written.startsWith('@@') ? `self${written}` : written;
}

function readField(file: FileReader, node: SyntaxNode): Draft {
  const { receiver } = file.scope;
  if (!receiver) return file.lookUp(node);
  return file.access(member(receiver, fieldName(file.tree.text(node), receiver)), node);
}

function bindLocal(file: FileReader, target: SyntaxNode, value: Draft, after: SyntaxNode): void {
  const name = file.tree.text(target);
  const binding = { from: file.tree.end(after), until: file.branchEnd };
  file.declare('variable', name, binding, scopeOfLocal(file, name)).values = [value];
}
