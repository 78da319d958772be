import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Narrowing, type Condition } from '../../extraction/classes/narrowing';
import { readBranch, readReturn } from '../../extraction/common-visitors';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  addValue,
  draftDeclaration,
  instance,
  iterated,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { classNamed, docOf, parentClasses, readType, taggedType } from './types';
import { defineField } from '../../extraction/classes/variables';

export const typeTests = new Narrowing(conditionAt, ({ tree }, node) => {
  const last =
    tree.type(node) === 'compound_statement' ? (tree.children(node).at(-1) ?? NONE) : node;
  return /^(return|throw|continue|break)\b/.test(tree.text(last));
});

export const statementVisitors: Visitors = {
  return_statement: readReturn,
  if_statement: readConditional,
  else_if_clause: readConditional,
  else_clause: readBranch,
  while_statement: readBranch,
  for_statement: readBranch,
  case_statement: readBranch,
  default_statement: readBranch,
  assignment_expression: readAssignment,
  reference_assignment_expression: readAssignment,

  augmented_assignment_expression(file, node) {
    if (file.fieldText(node, 'operator') !== '??=') return file.visitChildren(node);
    let value = UNKNOWN;
    file.inBranch(node, () => (value = readAssignment(file, node)));
    return value;
  },

  expression_statement(file, node) {
    const { tree } = file;
    const call = tree.firstChild(node);
    if (/^\\?assert$/.test(file.fieldText(call, 'function'))) {
      const condition = tree.firstChild(tree.firstChild(tree.child(call, 'arguments')));
      typeTests.assume(file, condition, true, tree.end(node), tree.end(tree.parent(node)));
    }
    file.visitChildren(node);
  },

  foreach_statement(file, node) {
    const { tree } = file;
    const [collection = NONE, target = NONE] = tree.children(node);
    const item = iterated(file.visit(collection));
    file.inBranch(node, () => {
      const parts = tree.type(target) === 'pair' ? tree.children(target) : [target];
      parts.forEach((part, index) =>
        assignTo(file, part, index === parts.length - 1 ? item : UNKNOWN, node, part),
      );
      file.visitField(node, 'body');
    });
  },

  catch_clause(file, node) {
    const name = file.tree.child(node, 'name');
    file.inBranch(node, () => {
      assignTo(file, name, readType(file, node, 'type') ?? UNKNOWN, node, name);
      file.visitField(node, 'body');
    });
  },
};

function readConditional(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const condition = tree.child(node, 'condition');
  const body = tree.child(node, 'body');
  file.visit(condition);
  typeTests.branch(file, node, condition, body);
  file.inBranch(body, () => file.visit(body));
  for (const alternative of tree.children(node, 'alternative')) file.visit(alternative);
}

function readAssignment(file: FileReader, node: SyntaxNode): Draft {
  const value = file.visitField(node, 'right');
  assignTo(file, file.tree.child(node, 'left'), value, node, node);
  return value;
}

/** The variable holds from the end of `after`. A docblock above `statement` may give its type. */
function assignTo(
  file: FileReader,
  target: SyntaxNode,
  value: Draft,
  statement: SyntaxNode,
  after: SyntaxNode,
): void {
  const { tree } = file;
  switch (tree.type(target)) {
    case 'variable_name': {
      const name = tree.text(target);
      const documented = readType(
        file,
        target,
        'type',
        taggedType(docOf(file, statement), 'var', name),
      );
      const binding = { from: tree.end(after), until: file.branchEnd };
      file.declare('variable', name, binding).values = [documented ?? value];
      return;
    }
    case 'by_ref':
      return assignTo(file, tree.firstChild(target), value, statement, after);
    case 'list_literal':
      for (const item of tree.children(target)) assignTo(file, item, UNKNOWN, statement, after);
      return;
    case 'member_access_expression':
      if (file.fieldText(target, 'object') === '$this') {
        assignProperty(file, `$${file.fieldText(target, 'name')}`, value, target);
      }
  }
  file.visit(target);
}

/** A property without a type holds whatever its class assigns to it. */
function assignProperty(file: FileReader, name: string, value: Draft, node: SyntaxNode): void {
  const type = file.scope.enclosingClass;
  let property = type?.members?.find((each) => each.name === name);
  // One that is not declared here may be inherited, with a type.
  if (type && !property && !parentClasses.has(type)) {
    property = addMember(type, draftDeclaration('variable', name));
    if (/^\$\w+$/.test(name)) defineField(file, property, { node });
  }
  if (property && !hasFlag(property, Flag.Typed)) addValue(property, value);
}

function conditionAt(file: FileReader, node: SyntaxNode): Condition | undefined {
  const { tree } = file;
  const operands = tree.children(node);
  const operator = file.fieldText(node, 'operator').toLowerCase();
  if (tree.type(node) === 'parenthesized_expression' || /^(&&|and)$/.test(operator))
    return { kind: 'and', operands };
  if (/^(\|\||or)$/.test(operator)) return { kind: 'or', operands };
  if (operator === '!') return { kind: 'not', operands };
  const [subject = NONE, type = NONE] = operands;
  if (operator !== 'instanceof' || tree.type(subject) !== 'variable_name') return undefined;
  if (tree.type(type) === 'variable_name') return undefined;
  return {
    kind: 'is',
    variable: tree.text(subject),
    type: () => instance(classNamed(file, tree.text(type))),
  };
}
