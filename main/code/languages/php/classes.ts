import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { addGenerated, readTypeBody } from '../../extraction/classes/types';
import { defineField, holding } from '../../extraction/classes/variables';
import {
  builtin,
  declared,
  draftDeclaration,
  instance,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { UseKind } from '../../extraction/facts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { defineProperty, headerOf } from './functions';
import { declareGlobal } from './namespaces';
import { classNamed, docOf, parentClasses, readType, taggedType } from './types';

export const classVisitors: Visitors = {
  class_declaration: typeOfKind('class'),
  interface_declaration: typeOfKind('interface'),
  trait_declaration: typeOfKind('trait'),
  enum_declaration: typeOfKind('enum'),

  anonymous_class(file, node) {
    const type = draftDeclaration('class');
    readClassBody(file, type, node);
    return declared(type);
  },

  use_declaration(file, node) {
    const { tree } = file;
    const type = file.scope.enclosingClass;
    // A trait's methods come before inherited ones.
    type?.bases?.unshift(...classesIn(file, node, 'extends').map((trait) => instance(trait)));
    for (const rule of tree.children(tree.childOfType(node, 'use_list'))) readTraitRule(file, rule);
  },

  property_declaration(file, node) {
    const { tree } = file;
    const type = readType(file, node, 'type', taggedType(docOf(file, node), 'var'));
    for (const part of tree.children(node)) {
      if (tree.type(part) !== 'property_element') {
        if (/^(attribute|property_hook)_list$/.test(tree.type(part))) file.visit(part);
        continue;
      }
      const property = file.declare('variable', file.fieldText(part, 'name'));
      if (type) holding(property, type);
      defineProperty(file, property, node);
      file.visitField(part, 'default_value');
    }
  },

  const_element(file, node) {
    const [nameNode = NONE, value = NONE] = file.tree.children(node);
    const name = file.tree.text(nameNode);
    if (file.scope.kind === 'container') {
      defineProperty(
        file,
        holding(file.declare('variable', `#${name}`), undefined),
        file.tree.parent(node),
      );
      return void file.visit(value);
    }
    const constant = declareGlobal(file, 'variable', 'const', name);
    const first = file.tree.parent(node);
    file.defineSymbol(constant, { name, kind: 'constant', node, first, exported: true });
    constant.values = [file.inSymbol(constant, () => file.visit(value))];
  },

  enum_case(file, node) {
    const type = file.scope.enclosingClass;
    const value = type && instance(declared(type));
    const entry = holding(file.declare('variable', `#${file.fieldText(node, 'name')}`), value);
    defineField(file, entry, { kind: 'enum_member', node });
  },

  attribute(file, node) {
    const name = file.tree.firstChild(node);
    file.use('references', classNamed(file, file.tree.text(name)), name);
    file.visitField(node, 'parameters');
  },
};

function typeOfKind(kind: SymbolKind): Visitor {
  return (file, node) => {
    const header = headerOf(file, node);
    const type = declareGlobal(file, kind === 'interface' ? kind : 'class', 'class', header.name);
    file.defineSymbol(type, { ...header, kind });
    const self = readClassBody(file, type, node);
    if (kind !== 'enum') return;
    addGenerated(type, 'cases', builtin('Array', self));
    for (const name of ['from', 'tryfrom']) addGenerated(type, name, self);
  };
}

function readClassBody(file: FileReader, type: DraftDeclaration, node: SyntaxNode): Draft {
  const { tree } = file;
  const listed = (clause: string, use: UseKind): Draft[] =>
    classesIn(file, tree.childOfType(node, clause), type.symbol === undefined ? 'uses_type' : use);
  return readTypeBody(file, type, {
    readBases() {
      file.visitField(node, 'attributes');
      const parents = listed('base_clause', 'extends');
      if (parents[0]) parentClasses.set(type, parents[0]);
      return [...parents, ...listed('class_interface_clause', 'implements')].map((base) =>
        instance(base),
      );
    },
    readMembers() {
      // Methods assign to properties, which may be declared below them.
      const members = tree.children(tree.child(node, 'body'));
      const isMethod = (each: SyntaxNode): number =>
        Number(tree.type(each) === 'method_declaration');
      for (const each of members.sort((a, b) => isMethod(a) - isMethod(b))) file.visit(each);
      readMagicProperties(file, node);
    },
  });
}

function readMagicProperties(file: FileReader, node: SyntaxNode): void {
  const doc = docOf(file, node);
  for (const [, type, name = ''] of doc.matchAll(/@property(?:-read)?\s+(\S+)\s+(\$\w+)/g)) {
    holding(file.declare('variable', name), readType(file, node, 'type', type));
  }
}

function classesIn(file: FileReader, list: SyntaxNode, use: UseKind): Draft[] {
  const { tree } = file;
  return tree
    .children(list)
    .filter((name) => tree.type(name).endsWith('name'))
    .map((name) => file.use(use, classNamed(file, tree.text(name)), name));
}

/** `A::run as start` adds a name, and `A::run insteadof B` settles a clash. */
function readTraitRule(file: FileReader, rule: SyntaxNode): void {
  const { tree } = file;
  const [source = NONE, ...rest] = tree.children(rule);
  const [method = '', trait] = tree.text(source).split('::').reverse();
  const alias =
    tree.type(rule) === 'use_as_clause' ? rest.find((part) => tree.type(part) === 'name') : source;
  const type = file.scope.enclosingClass;
  if (alias === undefined || !type) return;
  const owner: Draft = trait ? instance(classNamed(file, trait)) : ['super', type];
  const name = alias === source ? method : tree.text(alias);
  file.declare('alias', name.toLowerCase()).values = [member(owner, method.toLowerCase())];
}
