import type { SyntaxNode } from '../../../../native/syntax-tree';
import {
  addMember,
  declared,
  draftDeclaration,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { readMethod } from './classes';
import { readNamedValue, signatureEndOf, symbolKindOfValue } from './named-values';
import { isTypeScript, propertyName, stringValue } from './names';

/** Each file's literals, with the symbols around them. */
const literals = new WeakMap<FileReader, [DraftDeclaration, SyntaxNode, symbol: number][]>();

export const objectVisitors: Visitors = {
  object(file, node) {
    const object = draftDeclaration('object');
    for (const part of file.tree.children(node)) readPart(file, part, object);
    literals
      .set(file, literals.get(file) ?? [])
      .get(file)
      ?.push([object, node, file.symbol]);
    return declared(object);
  },
};

/** A literal writes the fields of the type that is expected of it, which is known only at the end. */
export function recordKeys(file: FileReader): void {
  const { tree } = file;
  for (const [object, node, symbol] of literals.get(file) ?? []) {
    const [type] = object.conforms ?? [];
    if (!type) continue;
    if (isTypeScript(file.path) && !isAsserted(file, node)) {
      const line = file.lines.at(tree.start(node));
      file.conversions.push([declared(object), taggedBy(file, node, type), symbol, line]);
    }
    for (const part of tree.children(node)) {
      const key = tree.type(part) === 'pair' ? tree.child(part, 'key') : part;
      if (!/property_identifier$|^string$/.test(tree.type(key))) continue;
      const line = file.lines.at(tree.start(key));
      file.uses.push(['writes', optional(type, propertyName(tree, key)), symbol, line]);
    }
  }
}

/** Its first string may say which member of a union a literal is. */
function taggedBy({ tree }: FileReader, literal: SyntaxNode, type: Draft): Draft {
  const pair = tree
    .children(literal)
    .find((each) => tree.type(tree.child(each, 'value')) === 'string');
  if (pair === undefined) return type;
  return [
    'tagged',
    type,
    propertyName(tree, tree.child(pair, 'key')),
    stringValue(tree, tree.child(pair, 'value')),
  ];
}

/** With `as`, a literal need not have all that its type requires, nor need those inside it. */
function isAsserted(file: FileReader, node: SyntaxNode): boolean {
  const parent = file.tree.parent(node);
  const type = file.tree.type(parent);
  return (
    type === 'as_expression' ||
    (/^(pair|object|paren|ternary|binary)/.test(type) && isAsserted(file, parent))
  );
}

function readPart(file: FileReader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { tree } = file;
  switch (tree.type(node)) {
    case 'method_definition':
      return void readMethod(file, { node, first: node, owner, asSymbol: true }, declared(owner));
    case 'pair':
      return readPair(file, node, owner);
    case 'shorthand_property_identifier':
      addMember(owner, draftDeclaration('alias', tree.text(node))).values = [
        file.reference(node, 'value'),
      ];
      return;
    case 'spread_element':
      owner.spreads = [file.visit(tree.firstChild(node)), ...(owner.spreads ?? [])];
      return;
    default:
      file.visit(node);
  }
}

function readPair(file: FileReader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { tree } = file;
  const key = tree.child(node, 'key');
  const value = tree.child(node, 'value');
  if (tree.type(key) === 'computed_property_name') file.visit(key);

  const name = propertyName(tree, key);
  const property = addMember(owner, draftDeclaration('variable', name));
  const kind = symbolKindOfValue(tree, value);
  if (kind && !isOptionsArgument(file, tree.parent(node))) {
    const body = signatureEndOf(tree, value);
    file.defineSymbol(property, { name, kind: kind === 'class' ? kind : 'method', node, body });
  }
  const read = (): void =>
    void (property.values = [readNamedValue(file, value, property, declared(owner))]);
  file.inSymbol(property, read);
}

/** In a function, `{ onDone: () => save() }` handed to a call is part of that function's work. */
function isOptionsArgument(file: FileReader, object: SyntaxNode): boolean {
  const isArgument = /^(arguments|jsx_expression)$/.test(file.tree.type(file.tree.parent(object)));
  return isArgument && file.scope.frame !== undefined;
}
