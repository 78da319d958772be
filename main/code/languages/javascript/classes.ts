import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FieldSource } from '../../extraction/field-list';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { overloadRole, readFunction, readTypeParameters } from './functions';
import { signatureEndOf, symbolKindOfValue } from './named-values';
import { hasKeyword, isPrivate, propertyName, statementOf } from './names';
import { readTypeName } from './types';
import { kindOfType, readInitializer } from './variables';

export const classVisitors: Visitors = {
  class_declaration: readClassDeclaration,
  abstract_class_declaration: readClassDeclaration,

  class(file, node) {
    const name = file.fieldText(node, 'name');
    const declaration = draftDeclaration('class', name);
    const body = file.tree.child(node, 'body');
    if (name) file.defineSymbol(declaration, { name, kind: 'class', node, body });
    return readClass(file, node, declaration);
  },
};

export function readClass(file: FileReader, node: SyntaxNode, type: DraftDeclaration): Draft {
  const { tree } = file;
  const read = (): void => {
    const ownName = tree.type(node) === 'class' && file.fieldText(node, 'name');
    if (ownName) file.scope.bind(ownName, { declaration: type });
    for (const holder of new Set([node, statementOf(tree, node)])) {
      for (const decorator of tree.children(holder, 'decorator')) file.visit(decorator);
    }
    readTypeParameters(file, node, type);
    readHeritage(file, tree.childOfType(node, 'class_heritage'), type);
    file.scope.enclosingClass = type;
    readMembers(file, tree.child(node, 'body'), type, true);
  };
  file.inSymbol(type, () => file.inScope('block', read));
  return declared(type);
}

/** Reads the body of a class, an interface or an object type. */
export function readMembers(
  file: FileReader,
  body: SyntaxNode,
  owner: DraftDeclaration,
  asSymbols: boolean,
  /** What holds the fields of an object type, which has no symbol itself. */
  holder?: FieldSource['holder'],
): void {
  const { tree } = file;
  let decorators: SyntaxNode[] = [];
  for (const node of tree.children(body)) {
    const type = tree.type(node);
    if (type === 'decorator') {
      decorators.push(node);
      continue;
    }
    const self: Draft = ['self', owner];
    const isStatic = type === 'class_static_block' || hasKeyword(tree, node, 'static');
    const part = { node, owner, asSymbol: asSymbols, first: decorators[0] ?? node };
    const receiver: Draft = isStatic ? ['classOf', self] : self;

    let member: DraftDeclaration | undefined;
    if (/method|call_signature|construct_signature/.test(type))
      member = readMethod(file, part, receiver);
    else {
      member = file.inScope('block', () => {
        file.scope.receiver = receiver;
        return /definition|signature/.test(type)
          ? readField(file, part, holder)
          : void file.visit(node);
      });
    }
    if (member && hasKeyword(tree, node, '?')) member.flags |= Flag.Optional;
    if (member && isStatic) member.flags |= Flag.Static;
    for (const decorator of [...decorators, ...tree.children(node, 'decorator')]) {
      file.inSymbol(member ?? owner, () => file.visit(decorator));
    }
    decorators = [];
  }
}

interface MemberSource {
  node: SyntaxNode;
  first: SyntaxNode;
  owner: DraftDeclaration;
  asSymbol: boolean;
}

export function readMethod(
  file: FileReader,
  { node, first, owner, asSymbol }: MemberSource,
  receiver: Draft,
): DraftDeclaration {
  const { tree } = file;
  const nameNode = tree.child(node, 'name');
  const name = nameNode === NONE ? signatureName(tree, node) : propertyName(tree, nameNode);
  if (tree.type(nameNode) === 'computed_property_name') file.visit(nameNode);

  const last = owner.members?.at(-1);
  const earlier = last?.name === name ? last : undefined;
  const { flags, joins, isHidden } = overloadRole(file, node, earlier);
  const isSetter = hasKeyword(tree, node, 'set');
  const isGetter = hasKeyword(tree, node, 'get');
  const method = draftDeclaration('function', name, isGetter ? Flag.Getter : flags);
  if (tree.child(node, 'body') === NONE) method.flags |= Flag.Bodiless;
  if (tree.type(node) === 'abstract_method_signature') method.flags |= Flag.Abstract;
  // Reading a property means its getter, so a setter shows only when it is alone.
  if (!isHidden && !(isSetter && earlier)) addMember(owner, method);
  if (asSymbol && nameNode !== NONE) {
    const source = { name, kind: 'method', node, first, body: tree.child(node, 'body') } as const;
    file.defineSymbol(method, source, joins || isGetter || isSetter);
  }
  readFunction(file, node, method, receiver);
  return method;
}

function readField(
  file: FileReader,
  { node, first, owner, asSymbol }: MemberSource,
  holder?: FieldSource['holder'],
): DraftDeclaration {
  const { tree } = file;
  const isIndex = tree.type(node) === 'index_signature';
  const nameNode = tree.child(node, tree.type(node) === 'field_definition' ? 'property' : 'name');
  const name = isIndex ? Protocol.Indexed : propertyName(tree, nameNode);
  if (tree.type(nameNode) === 'computed_property_name') file.visit(nameNode);
  const mapped = tree.childOfType(node, 'mapped_type_clause');
  if (mapped !== NONE) {
    file.declare('typeParameter', file.fieldText(mapped, 'name'));
    file.visitField(mapped, 'type');
  }

  const field = addMember(owner, draftDeclaration('variable', name));
  const value = tree.child(node, 'value');
  const annotation = tree.child(node, 'type');
  const kind = symbolKindOfValue(tree, value) ?? kindOfType(tree, annotation);
  if (asSymbol && kind && !isIndex) {
    const body = signatureEndOf(tree, value);
    file.defineSymbol(field, { name, kind: kind === 'class' ? kind : 'method', node, body });
  } else if (!isIndex && tree.type(nameNode) !== 'computed_property_name') {
    const body = signatureEndOf(tree, value);
    const signatureStart = tree
      .children(node, 'decorator')
      .map((each) => tree.end(each))
      .at(-1);
    const exported = !isPrivate(tree, node, name);
    file.fields.add(field, { name, node, first, body, signatureStart, holder, exported });
  }
  file.inSymbol(field, () => readInitializer(file, field, annotation, value));
  return field;
}

function readClassDeclaration(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'name');
  const type = file.declare('class', name);
  if (tree.type(node) === 'abstract_class_declaration') type.flags |= Flag.Abstract;
  const source = { name, kind: 'class', node, body: tree.child(node, 'body') } as const;
  file.defineSymbol(type, { ...source, first: statementOf(tree, node) });
  readClass(file, node, type);
}

function readHeritage(file: FileReader, heritage: SyntaxNode, type: DraftDeclaration): void {
  const { tree } = file;
  for (const clause of tree.children(heritage)) {
    if (tree.type(clause) === 'implements_clause') {
      type.conforms = tree.children(clause).map((each) => readTypeName(file, each, 'implements'));
      continue;
    }
    const value = tree.type(clause) === 'extends_clause' ? tree.child(clause, 'value') : clause;
    const base = file.use('extends', file.visit(value), value);
    const typeArguments = value === clause ? NONE : tree.child(clause, 'type_arguments');
    type.bases = [instance(base, file.visitEach(typeArguments))];
  }
}

function signatureName(tree: SyntaxTree, node: SyntaxNode): string {
  return tree.type(node) === 'construct_signature' ? Protocol.Constructed : Protocol.Called;
}
