import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { CONSTRUCTOR, definitionName, Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  either,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { readDeclarator, spellingOf, type Declarator } from './declarators';
import { isHeader } from './includes';
import { partsOf, type NamePart } from './names';
import { inQualifiers, isInNamespace, isInternal } from './namespaces';
import { isPublic } from './records';
import { declaredType, inTemplateScope, isAuto, readType, withTemplateClauses } from './types';

/** A constructor's symbol has the name of its class, but a look-up of that name means the class. */
/** Reads a function or method, with or without a body. */
export function readFunction(file: FileReader, node: SyntaxNode, declarator: Declarator): void {
  const { tree } = file;
  const qualifiers = partsOf(tree, declarator.name);
  const name = qualifiers.pop()?.text ?? '';
  const isDefinition = tree.type(node) === 'function_definition';
  const hasType = tree.child(node, 'type') !== NONE;
  const owner = qualifiers.at(-1)?.text ?? file.scope.enclosingClass?.name;
  const isConstructor = name === owner && !hasType;
  if (!hasType && !isConstructor && /^(?!operator\b)\w/.test(name) && name !== 'main') {
    return readMacroUse(file, node, declarator);
  }
  if (!isDefinition && qualifiers.length > 0) return;
  if (tree.childOfType(node, 'delete_method_clause') !== NONE) return;

  inQualifiers(file, qualifiers, (namespace) => {
    const memberName = isConstructor ? CONSTRUCTOR : name;
    const declaration =
      qualifiers.length > 0
        ? declareOutOfLine(file, memberName, namespace)
        : declareFunction(file, node, memberName);
    declaration.flags |= Flag.Overload | (isDefinition ? 0 : Flag.Announced);
    declaration.signature = signatureOf(file, declarator.callable);
    const isMethod = declaration.owner?.package === undefined && declaration.owner !== undefined;
    if (isDefinition || isMethod) defineFunction(file, node, declaration, name, qualifiers);

    file.inSymbol(declaration, () =>
      inTemplateScope(file, node, declaration, () => {
        const type = readType(file, tree.child(node, 'type'));
        const result = declaredType(file, type, { ...declarator, callable: NONE });
        readCallable(
          file,
          node,
          declarator.callable,
          declaration,
          isAuto(file, node) ? undefined : result,
        );
      }),
    );
  });
}

/** Reads the parameters and the body. Without a `result`, the body says what is returned. */
export function readCallable(
  file: FileReader,
  node: SyntaxNode,
  callable: SyntaxNode,
  declaration: DraftDeclaration,
  result?: Draft,
): void {
  const { tree } = file;
  file.inScope('function', () => {
    const frame = (file.scope.frame = { declaration, returned: [], yielded: [] });
    declaration.parameters = parametersOf(file, callable).map((each) => readParameter(file, each));
    const trailing = tree.firstChild(tree.childOfType(callable, 'trailing_return_type'));
    const annotated = trailing === NONE ? result : file.visit(trailing);
    file.visit(tree.childOfType(node, 'field_initializer_list'));
    file.visit(bodyOf(file, node));
    if (annotated) declaration.flags |= Flag.Typed;
    declaration.values = [annotated ?? either(frame.returned)];
  });
}

function declareFunction(file: FileReader, node: SyntaxNode, name: string): DraftDeclaration {
  const { tree } = file;
  const isFriend = tree.type(tree.parent(node)) === 'friend_declaration';
  if (file.scope.declaration?.kind === 'class' && !isFriend) return file.declare('function', name);

  // A friend, or a prototype inside a block, belongs to the namespace around it.
  let { scope } = file;
  while (scope.parent && scope.declaration?.package === undefined) scope = scope.parent;
  const earlier = scope.own(name);
  const wasStatic = earlier !== undefined && hasFlag(earlier, Flag.Static);
  const declaration = file.declare('function', name, {}, scope);
  const isStatic = isInternal(file, node) || wasStatic;
  const isDefinition = tree.type(node) === 'function_definition';
  if (isStatic) declaration.flags |= Flag.Static;
  if (isHeader(file.path)) return declaration;
  declaration.flags |= isStatic || !isDefinition ? Flag.Unexported : Flag.Linked;
  return declaration;
}

/** It joins both the type and the namespace that its qualifier may name. */
function declareOutOfLine(
  file: FileReader,
  name: string,
  namespace: DraftDeclaration | undefined,
): DraftDeclaration {
  const declaration = file.declare('function', definitionName(name));
  if (namespace) {
    const alias = addMember(namespace, draftDeclaration('alias', name, Flag.Announced));
    alias.values = [declared(declaration)];
  }
  return declaration;
}

function defineFunction(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  name: string,
  qualifiers: NamePart[],
): void {
  const isFree = declaration.owner?.package !== undefined;
  const isShared =
    qualifiers.length > 0 ? !isInternal(file, node) : hasFlag(declaration, Flag.Linked);
  file.defineSymbol(declaration, {
    name,
    kind: isFree ? 'function' : 'method',
    node,
    body: firstOfBody(file, node),
    first: withTemplateClauses(file, node),
    qualifier: qualifiers.flatMap(({ text }) => text || []).join('.'),
    overload: /\.c$/i.test(file.path) ? undefined : declaration.signature,
    exported: isShared || isPublic(file, node),
  });
}

/** `TEST(Cart, Totals) { … }` defines a function. `for_each(item, cart) { … }` is a loop. */
function readMacroUse(file: FileReader, node: SyntaxNode, { name, callable }: Declarator): void {
  const { tree } = file;
  const body = bodyOf(file, node);
  const list = tree.child(callable, 'parameters');
  const declaration = draftDeclaration('function');
  if (body !== NONE && isInNamespace(file)) {
    const label = tree.text(list).match(/\w+/g)?.join('.') ?? tree.text(name);
    file.defineSymbol(declaration, { name: label, kind: 'function', node, body });
  }
  file.inSymbol(declaration, () => {
    file.call(file.lookUp(name), [['spread', ['unknown']]], name);
    if (file.scope.frame) return void file.visit(body);
    // The body of a test with a fixture is a method of that fixture.
    const hasFixture = /^(TEST_[FP]|TYPED_TEST|TEST_CASE_METHOD)$/.test(tree.text(name));
    const fixture = hasFixture ? partsOf(tree, tree.firstChild(tree.firstChild(list))) : [];
    inQualifiers(file, fixture, () => readCallable(file, node, NONE, declaration));
  });
}

function readParameter(file: FileReader, node: SyntaxNode): DraftDeclaration {
  const { tree } = file;
  if (isEllipsis(file, node)) return draftDeclaration('parameter', '', Flag.Rest);
  const declarator = readDeclarator(tree, tree.child(node, 'declarator'));
  const parameter = file.declare('parameter', tree.text(declarator.name), { from: 0 });
  if (tree.type(node).startsWith('optional')) parameter.flags |= Flag.Optional;
  if (tree.type(node).startsWith('variadic')) parameter.flags |= Flag.Rest;
  file.visitField(node, 'default_value');
  if (isAuto(file, node)) return parameter;
  parameter.flags |= Flag.Typed;
  parameter.values = [declaredType(file, readType(file, tree.child(node, 'type')), declarator)];
  return parameter;
}

function parametersOf(file: FileReader, callable: SyntaxNode): SyntaxNode[] {
  const { tree } = file;
  const list = tree.child(callable, 'parameters');
  const named = tree.children(list).filter((each) => tree.text(each) !== 'void');
  const ellipsis = tree.childOfType(list, '...');
  return ellipsis === NONE ? named : [...named, ellipsis];
}

function isEllipsis({ tree }: FileReader, node: SyntaxNode): boolean {
  return tree.text(node) === '...';
}

function signatureOf(file: FileReader, callable: SyntaxNode): string {
  const { tree } = file;
  const types = parametersOf(file, callable).map((parameter) => {
    return isEllipsis(file, parameter) ? '...' : spellingOf(tree, parameter);
  });
  return `(${types.join()})${tree.text(tree.childOfType(callable, 'type_qualifier'))}`;
}

function bodyOf({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  const body = tree.child(node, 'body');
  return body === NONE ? tree.childOfType(node, 'try_statement') : body;
}

function firstOfBody(file: FileReader, node: SyntaxNode): SyntaxNode {
  const initializers = file.tree.childOfType(node, 'field_initializer_list');
  return initializers === NONE ? bodyOf(file, node) : initializers;
}
