import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { isExported } from '../../extraction/classes/types';
import { defineField, holding } from '../../extraction/classes/variables';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  builtin,
  declared,
  draftDeclaration,
  either,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { Scope } from '../../extraction/scope';
import type { SymbolSource } from '../../extraction/symbol-list';
import { declareGlobal } from './namespaces';
import { docOf, readType, taggedType } from './types';

export const functionVisitors: Visitors = {
  function_definition(file, node) {
    const header = headerOf(file, node);
    const declaration = declareGlobal(file, 'function', 'function', header.name);
    file.defineSymbol(declaration, { ...header, kind: 'function' });
    inOwnScope(file, () => readFunction(file, declaration, node));
  },

  method_declaration(file, node) {
    const { tree } = file;
    const header = headerOf(file, node);
    const method = file.declare('function', header.name.toLowerCase());
    if (tree.childOfType(node, 'static_modifier') !== NONE) method.flags |= Flag.Static;
    const isPublic = tree.text(tree.childOfType(node, 'visibility_modifier')) !== 'private';
    file.defineSymbol(method, { ...header, kind: 'method', exported: isExported(file, isPublic) });
    inOwnScope(file, () => readFunction(file, method, node));
  },

  anonymous_function(file, node) {
    const { tree } = file;
    const captured = tree
      .children(tree.childOfType(node, 'anonymous_function_use_clause'))
      .map((each) => {
        const name = tree.text(each).replace(/^&\s*/, '');
        return { name, value: file.lookUp(each, 'any', name) };
      });
    return inOwnScope(file, () => {
      for (const { name, value } of captured)
        file.declare('variable', name, { from: 0 }).values = [value];
      return readFunction(file, draftDeclaration('function'), node);
    });
  },

  arrow_function: (file, node) =>
    file.inScope('block', () => readFunction(file, draftDeclaration('function'), node)),
};

export function headerOf(file: FileReader, node: SyntaxNode): Omit<SymbolSource, 'kind'> {
  const { tree } = file;
  const attributes = tree.child(node, 'attributes');
  return {
    name: file.fieldText(node, 'name'),
    node,
    body: tree.child(node, 'body'),
    signatureStart: attributes === NONE ? undefined : tree.end(attributes),
    exported: true,
  };
}

/** For a property or a class's constant. */
export function defineProperty(
  file: FileReader,
  property: DraftDeclaration,
  node: SyntaxNode,
): void {
  const exported = file.tree.text(file.tree.childOfType(node, 'visibility_modifier')) !== 'private';
  defineField(file, property, { ...headerOf(file, node), exported });
}

/** A function sees none of the variables around it. */
function inOwnScope(file: FileReader, read: () => Draft): Draft {
  const outer = file.scope;
  file.scope = new Scope('container', undefined, draftDeclaration('namespace'));
  file.scope.enclosingClass = outer.enclosingClass;
  const value = file.inScope('function', read);
  file.scope = outer;
  return value;
}

function readFunction(file: FileReader, declaration: DraftDeclaration, node: SyntaxNode): Draft {
  const { tree } = file;
  const doc = docOf(file, node);
  file.inSymbol(declaration, () => {
    file.visitField(node, 'attributes');
    const parameters = tree.children(tree.child(node, 'parameters'));
    declaration.parameters = parameters.map((parameter) => readParameter(file, parameter, doc));
    const result = readType(file, node, 'return_type', taggedType(doc, 'return'));
    const returned: Draft[] = [];
    file.scope.frame = { declaration, returned, yielded: [] };
    const value = file.visitField(node, 'body');
    const hasStatements = tree.type(tree.child(node, 'body')) === 'compound_statement';
    holding(declaration, result, hasStatements ? either(returned) : value);
  });
  return declared(declaration);
}

function readParameter(file: FileReader, node: SyntaxNode, doc: string): DraftDeclaration {
  const { tree } = file;
  const name = file.fieldText(node, 'name').replace(/^&\s*/, '');
  const documented = taggedType(doc, 'param', name) ?? taggedType(docOf(file, node), 'var');
  const type = readType(file, node, 'type', documented);
  const parameter = file.declare('parameter', name, { from: 0 });
  if (tree.type(node) === 'variadic_parameter') {
    holding(parameter, builtin('Array', type ?? UNKNOWN)).flags |= Flag.Rest;
  } else if (type) holding(parameter, type);
  file.visitField(node, 'attributes');
  file.visitField(node, 'default_value');

  const owner = file.scope.enclosingClass;
  if (owner && tree.type(node) === 'property_promotion_parameter') {
    defineProperty(file, holding(addMember(owner, draftDeclaration('variable', name)), type), node);
  }
  return parameter;
}
