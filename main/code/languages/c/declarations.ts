import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readBlock, readReturn } from '../../extraction/common-visitors';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  firstOf,
  itemAt,
  optional,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { readDeclarator, type Declarator } from './declarators';
import { builtAs, construct, readDesignators } from './expressions';
import { readFunction } from './functions';
import { isHeader } from './includes';
import { partsOf } from './names';
import { declareName, isInNamespace, isInternal } from './namespaces';
import { isPublic } from './records';
import { declaredType, isAuto, readType } from './types';

export const declarationVisitors: Visitors = {
  declaration: readDeclaration,
  field_declaration: readDeclaration,
  parameter_declaration: readDeclaration,
  compound_statement: readBlock,
  if_statement: readBlock,
  for_statement: readBlock,
  while_statement: readBlock,
  switch_statement: readBlock,
  catch_clause: readBlock,
  return_statement: readReturn,
  template_instantiation() {},
  attribute_specifier() {},
  attribute_declaration() {},

  function_definition(file, node) {
    const declarator = readDeclarator(file.tree, file.tree.child(node, 'declarator'));
    if (declarator.callable === NONE) file.visitField(node, 'body');
    else if (!file.scope.frame) readFunction(file, node, declarator);
    // Inside a function this is a misread macro that takes a block.
    else file.visitField(node, 'body');
  },

  friend_declaration(file, node) {
    file.visit(file.tree.childOfType(node, 'function_definition'));
  },

  for_range_loop(file, node) {
    const { tree } = file;
    file.inScope('block', () => {
      file.visitField(node, 'initializer');
      const range = file.visitField(node, 'right');
      // An array is looked through, so it stands for its own items.
      const item = firstOf(optional(range, Protocol.Iterated), range);
      const declarator = readDeclarator(tree, tree.child(node, 'declarator'));
      const type = isAuto(file, node) ? item : readType(file, tree.child(node, 'type'));
      if (!bindsItems(file, declarator, item)) {
        const variable = declareName(file, 'variable', tree.text(declarator.name), node);
        variable.flags |= Flag.Typed;
        variable.values = [type];
      }
      file.visitField(node, 'body');
    });
  },
};

function readDeclaration(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const specifier = tree.child(node, 'type');
  const declarators = tree.children(node, 'declarator');
  if (declarators.length === 0) return void readType(file, specifier);
  let type = tree.child(specifier, 'body') === NONE ? undefined : readType(file, specifier);
  for (const child of declarators) {
    const declarator = readDeclarator(tree, child);
    if (declarator.isFunction && !isConstruction(file, declarator)) {
      readFunction(file, node, declarator);
    } else readVariable(file, node, declarator, () => (type ??= readType(file, specifier)));
  }
}

/** Inside a function, `Lock lock(mutex)` looks like a prototype to the grammar. */
function isConstruction(file: FileReader, { callable }: Declarator): boolean {
  const { tree } = file;
  if (!file.scope.frame || /\.c$/i.test(file.path)) return false;
  const parameters = tree.children(tree.child(callable, 'parameters'));
  const isValue = (parameter: SyntaxNode): boolean =>
    !/^(primitive|sized)_type/.test(tree.type(tree.firstChild(parameter)));
  return parameters.length > 0 && parameters.every(isValue);
}

function readVariable(
  file: FileReader,
  node: SyntaxNode,
  declarator: Declarator,
  typeOf: () => Draft,
): void {
  const { tree } = file;
  const own = [declarator.value, tree.child(node, 'value'), tree.child(node, 'default_value')];
  const value = own.find((each) => each !== NONE) ?? NONE;
  if (tree.type(declarator.name) === 'structured_binding_declarator') {
    return void bindsItems(file, declarator, file.visit(value));
  }
  const variable = declareVariable(file, node, declarator);
  file.inSymbol(variable, () => {
    if (isAuto(file, node)) return void (variable.values = [file.visit(value)]);
    const type = typeOf();
    variable.flags |= Flag.Typed;
    variable.values = [declarator.isFunction ? type : declaredType(file, type, declarator)];
    const isObject =
      declarator.marks === '' &&
      !declarator.isFunction &&
      type[0] === 'instance' &&
      type[1][0] !== 'builtin';
    if (isObject && variable.owner?.kind === 'class' && !/\.c$/i.test(file.path)) {
      addMember(variable.owner, draftDeclaration('alias', builtAs(variable.name))).values = [
        type[1] as Draft,
      ];
    }
    readDesignators(file, value, variable.values[0] ?? type);
    const args = constructorArguments(file, node, declarator, value);
    if (args) construct(file, type, args, declarator.name);
    else file.visit(value);
  });
}

function declareVariable(
  file: FileReader,
  node: SyntaxNode,
  declarator: Declarator,
): DraftDeclaration {
  const { tree } = file;
  const parts = partsOf(tree, declarator.name);
  const name = parts.map(({ text }) => text).join('::');
  const variable = declareName(file, 'variable', name, node);
  if (tree.type(node) === 'field_declaration')
    file.fields.add(variable, { name, node, exported: isPublic(file, node) });
  if (!isInNamespace(file) || parts.length > 1 || declarator.value === NONE) return variable;
  const isConstant = tree.children(node).some((child) => /^const(expr)?$/.test(tree.text(child)));
  file.defineSymbol(variable, {
    name,
    kind: isConstant ? 'constant' : 'variable',
    node,
    body: tree.type(declarator.value) === 'initializer_list' ? declarator.value : NONE,
    exported: isHeader(file.path) || !isInternal(file, node),
  });
  return variable;
}

/** The arguments with which a declaration runs a constructor, if it runs one. */
function constructorArguments(
  file: FileReader,
  node: SyntaxNode,
  { marks, callable, isFunction }: Declarator,
  value: SyntaxNode,
): Draft[] | undefined {
  const { tree } = file;
  if (marks !== '' || /\.c$/i.test(file.path)) return undefined;
  if (isFunction) {
    return tree.children(tree.child(callable, 'parameters')).map((argument) => {
      const name = tree.firstChild(argument);
      const isName = tree.type(name) === 'type_identifier';
      const named = isName ? file.reference(name) : file.visit(name);
      const inner = readDeclarator(tree, tree.child(argument, 'declarator'));
      if (inner.callable !== NONE) return file.call(named, [['spread', UNKNOWN]], name);
      return inner.marks === '' ? named : UNKNOWN;
    });
  }
  if (/^(argument|initializer)_list$/.test(tree.type(value))) return file.visitEach(value);
  return value === NONE && file.scope.frame && tree.type(node) === 'declaration' ? [] : undefined;
}

function bindsItems(file: FileReader, { name }: Declarator, whole: Draft): boolean {
  const { tree } = file;
  if (tree.type(name) !== 'structured_binding_declarator') return false;
  tree.children(name).forEach((item, position) => {
    const variable = declareName(file, 'variable', tree.text(item), item);
    variable.values = [itemAt(whole, position, UNKNOWN)];
  });
  return true;
}
