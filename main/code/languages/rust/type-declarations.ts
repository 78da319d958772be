import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import { declared, instance, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { attributeText, declareItem, memberOf, sourceOf } from './items';
import { fieldName } from './paths';
import { readTypeParameters } from './types';

const LIBRARY_TRAIT: Draft = instance(['builtin', '[derived]']);

const readStruct: Visitor = (file, node) => {
  const struct = declareItem(file, node, 'class', 'struct');
  inGenericItem(file, node, struct, () => readFields(file, file.tree.child(node, 'body'), struct));
};

const readConstant: Visitor = (file, node) => {
  const isStatic = file.tree.type(node) === 'static_item';
  const isLocal = file.scope.kind !== 'container';
  const constant = isLocal
    ? file.declare('variable', file.fieldText(node, 'name'))
    : declareItem(file, node, 'variable', isStatic ? 'variable' : 'constant');
  readTypedValue(file, node, constant);
};

export const typeDeclarationVisitors: Visitors = {
  struct_item: readStruct,
  union_item: readStruct,
  const_item: readConstant,
  static_item: readConstant,

  enum_item(file, node) {
    const { tree } = file;
    const type = declareItem(file, node, 'class', 'enum');
    inGenericItem(file, node, type, () => {
      for (const each of tree.children(tree.child(node, 'body'))) {
        if (tree.type(each) === 'enum_variant') readVariant(file, each, type);
      }
    });
  },

  type_item(file, node) {
    const alias = declareItem(file, node, 'type', 'type');
    inGenericItem(file, node, alias, () => (alias.values = [file.visitField(node, 'type')]));
  },
};

/** Reads the inside of an item, in a scope that holds its type parameters. */
export function inGenericItem(
  file: FileReader,
  node: SyntaxNode,
  item: DraftDeclaration,
  read: () => unknown,
): void {
  const readInside = (): void => {
    if (item.kind === 'class') {
      file.scope.receiver = instance(declared(item));
      if (/\bderive\b/.test(attributeText(file.tree, node))) item.bases = [LIBRARY_TRAIT];
    }
    item.typeParameters = readTypeParameters(file, node).map(declared);
    read();
  };
  file.inSymbol(item, () => file.inScope('block', readInside));
}

export function readTypedValue(
  file: FileReader,
  node: SyntaxNode,
  constant: DraftDeclaration,
): void {
  constant.flags |= Flag.Typed;
  file.inSymbol(constant, () => {
    constant.values = [file.visitField(node, 'type')];
    file.visitField(node, 'value');
  });
}

/** A variant with fields is a type of its own that inherits from its enum. */
function readVariant(file: FileReader, node: SyntaxNode, type: DraftDeclaration): void {
  const body = file.tree.child(node, 'body');
  const variant = memberOf(
    type,
    body === NONE ? 'variable' : 'class',
    file.fieldText(node, 'name'),
  );
  variant[body === NONE ? 'values' : 'bases'] = [instance(declared(type))];
  file.fields.add(variant, {
    ...sourceOf(file, node, 'enum_member'),
    kind: 'enum_member',
    body: NONE,
    exported: true,
  });
  readFields(file, body, variant);
  file.visitField(node, 'value');
}

function readFields(file: FileReader, body: SyntaxNode, owner: DraftDeclaration): void {
  const { tree } = file;
  const add = (name: string, type: SyntaxNode): DraftDeclaration => {
    const field = memberOf(owner, 'variable', fieldName(name), Flag.Typed);
    field.values = [file.visit(type)];
    return field;
  };
  tree.children(body, 'type').forEach((type, position) => add(String(position), type));
  for (const field of tree.children(body)) {
    if (tree.type(field) !== 'field_declaration') continue;
    const source = { ...sourceOf(file, field, 'field'), kind: 'field' as const };
    file.fields.add(add(source.name, tree.child(field, 'type')), source);
  }
}
