import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import { either, firstOf, NOTHING, type DraftDeclaration } from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';
import type { SymbolKind } from '../../model';
import { isImport } from './imports';
import { documentedTypes } from './jsdoc';
import { readNamedValue, signatureEndOf, symbolKindOfValue } from './named-values';
import { statementOf, stringValue } from './names';
import { bindPattern } from './patterns';

export const variableVisitors: Visitors = {
  lexical_declaration: readDeclarators,
  using_declaration: readDeclarators,
  variable_declaration: (file, node) => readDeclarators(file, node, file.scope.hoistingTarget()),
};

function readDeclarators(file: FileReader, statement: SyntaxNode, scope = file.scope): void {
  const declarators = file.tree.children(statement);
  for (const declarator of declarators) {
    if (file.tree.type(declarator) !== 'variable_declarator') file.visit(declarator);
    else readDeclarator(file, declarator, declarators.length === 1 ? statement : declarator, scope);
  }
}

function readDeclarator(
  file: FileReader,
  declarator: SyntaxNode,
  node: SyntaxNode,
  scope: Scope,
): void {
  const { tree } = file;
  const target = tree.child(declarator, 'name');
  const value = tree.child(declarator, 'value');
  const annotation = tree.child(declarator, 'type');
  const first = statementOf(tree, node);
  const isTopLevel = scope.kind === 'container';
  const plainKind = tree.text(tree.parent(declarator) + 1) === 'const' ? 'constant' : 'variable';

  if (isImport(tree, value)) {
    return bindPattern(file, target, file.visit(value), (name, imported) => {
      file.use('imports', imported, name);
      return file.declare('alias', tree.text(name), {}, scope);
    });
  }
  if (tree.type(target) !== 'identifier') {
    const initial = file.visit(value);
    const held = annotation === NONE ? initial : file.visit(annotation);
    return bindPattern(file, target, held, (nameNode) => {
      const name = tree.text(nameNode);
      const variable = file.declare('variable', name, {}, scope);
      if (isTopLevel) file.defineSymbol(variable, { name, kind: plainKind, node, first });
      return variable;
    });
  }

  const name = tree.text(target);
  const variable = file.declare('variable', name, {}, scope);
  const valueKind =
    symbolKindOfValue(tree, value) ?? (isTopLevel ? kindOfType(tree, annotation) : undefined);
  if (valueKind || isTopLevel) {
    const body = signatureEndOf(tree, value);
    file.defineSymbol(variable, { name, kind: valueKind ?? plainKind, node, body, first });
  }
  file.inSymbol(variable, () => readInitializer(file, variable, annotation, value));
  const documented = valueKind ? undefined : documentedTypes(file, node)?.get('@type');
  if (documented) variable.values = [firstOf(documented, either(variable.values ?? []))];
}

/** Gives a variable or field its annotated type, or else the value that it starts with. */
export function readInitializer(
  file: FileReader,
  variable: DraftDeclaration,
  annotation: SyntaxNode,
  value: SyntaxNode,
): void {
  const type = annotation === NONE ? undefined : file.visit(annotation);
  const initial = value === NONE ? NOTHING : readNamedValue(file, value, variable);
  if (type) {
    expectType(initial, type);
    variable.flags |= Flag.Typed;
  }
  const isTag = file.tree.type(value) === 'string' && variable.owner?.kind === 'class';
  variable.values = [
    type ?? (isTag ? ['literal', initial, stringValue(file.tree, value)] : initial),
  ];
}

/** Something annotated as callable is a function to its users, however it is put together. */
export function kindOfType(tree: SyntaxTree, annotation: SyntaxNode): SymbolKind | undefined {
  const type = tree.firstChild(annotation);
  const isCallable =
    tree.type(type) === 'function_type' ||
    (tree.type(type) === 'object_type' && tree.childOfType(type, 'call_signature') !== NONE);
  return isCallable ? 'function' : undefined;
}
