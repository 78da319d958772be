import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { expectedResult } from '../../extraction/classes/functions';
import { declareVariable } from '../../extraction/classes/variables';
import { readBlock } from '../../extraction/common-visitors';
import { either, iterated, type Draft } from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { arrayOf, typeAt } from './types';

export const statementVisitors: Visitors = {
  block: readBlock,
  for_statement: readBlock,
  catch_clause: readBlock,
  switch_block: readBlock,
  switch_rule: readBlock,
  try_with_resources_statement: readBlock,
  field_declaration: readVariables,
  constant_declaration: readVariables,
  local_variable_declaration: readVariables,
  break_statement() {},
  continue_statement() {},
  type_pattern: readPattern,
  record_pattern_component: readPattern,
  catch_type: (file, node) => either(file.visitEach(node)),
  catch_formal_parameter: readPattern,

  resource(file, node) {
    if (file.tree.child(node, 'name') === NONE) file.visitChildren(node);
    else readDeclarator(file, node, typeAt(file, file.tree.child(node, 'type'))?.read());
  },

  enhanced_for_statement(file, node) {
    const { tree } = file;
    const item = iterated(file.visitField(node, 'value'));
    file.inScope('block', () => {
      const type = typeAt(file, tree.child(node, 'type'))?.read();
      declareVariable(file, tree.child(node, 'name'), type, item);
      file.visitField(node, 'body');
    });
  },

  instanceof_expression(file, node) {
    file.visitField(node, 'left');
    file.visitField(node, 'pattern');
    const type = file.visitField(node, 'right');
    const name = file.tree.child(node, 'name');
    if (name !== NONE) declareVariable(file, name, type);
  },

  return_statement(file, node) {
    const expected = expectedResult(file);
    for (const value of file.visitEach(node)) {
      if (expected) expectType(value, expected);
      file.scope.frame?.returned.push(value);
    }
  },
};

function readVariables(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  file.visit(tree.childOfType(node, 'modifiers'));
  const type = typeAt(file, tree.child(node, 'type'))?.read();
  for (const declarator of tree.children(node, 'declarator'))
    readDeclarator(file, declarator, type);
}

function readDeclarator(file: FileReader, node: SyntaxNode, item: Draft | undefined): void {
  const type = item && arrayOf(item, file.fieldText(node, 'dimensions'));
  const value = file.visitField(node, 'value');
  if (type) expectType(value, type);
  declareVariable(file, file.tree.child(node, 'name'), type, value);
}

/** A type, then the name that takes it. */
function readPattern(file: FileReader, node: SyntaxNode): void {
  const [type = NONE, name = NONE] = file.tree.children(node).slice(-2);
  if (name !== NONE) declareVariable(file, name, typeAt(file, type)?.read());
}
