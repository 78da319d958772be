import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { expectedResult } from '../../extraction/classes/functions';
import { declareVariable, defineField, variableName } from '../../extraction/classes/variables';
import { readBlock } from '../../extraction/common-visitors';
import {
  either,
  firstOf,
  iterated,
  member,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { arrayOf, typeAt } from './types';
import { headerOf } from './definitions';

/** For each file, what the `switch` that is being read tests. */
const subjects = new WeakMap<FileReader, Draft | undefined>();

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

  switch_expression(file, node) {
    const outer = subjects.get(file);
    subjects.set(file, file.visitField(node, 'condition'));
    file.visitField(node, 'body');
    subjects.set(file, outer);
  },

  // A bare name is a member of the subject's enum, or else a constant.
  switch_label(file, node) {
    for (const label of file.tree.children(node)) {
      if (file.tree.type(label) !== 'identifier') file.visit(label);
      else {
        const name = file.tree.text(label);
        const subject = subjects.get(file) ?? UNKNOWN;
        const constant = present(file.lookUp(label, 'any', variableName(name)));
        file.access(
          firstOf(optional(subject, variableName(name)), constant, member(subject, name)),
          label,
        );
      }
    }
  },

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
  const variable = declareVariable(file, file.tree.child(node, 'name'), type, value);
  if (!variable.owner) return;
  const body = file.tree.child(node, 'value');
  const isLong = file.tree.text(body).includes('\n');
  defineField(file, variable, {
    ...headerOf(file, file.tree.parent(node)),
    body: isLong ? body : NONE,
  });
}

/** A type, then the name that takes it. */
function readPattern(file: FileReader, node: SyntaxNode): void {
  const [type = NONE, name = NONE] = file.tree.children(node).slice(-2);
  if (name !== NONE) declareVariable(file, name, typeAt(file, type)?.read());
}
