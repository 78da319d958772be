import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Narrowing, type Condition } from '../../extraction/classes/narrowing';
import { declareVariable, variableName } from '../../extraction/classes/variables';
import { either, iterated, NOTHING, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { bindVariables } from './definitions';
import { typeIn } from './types';

export const smartCasts = new Narrowing(conditionAt, ({ tree }, node) => {
  const last = tree.type(node) === 'block' ? (tree.children(node).at(-1) ?? NONE) : node;
  return /^(return|throw|continue|break|error\()/.test(tree.text(last));
});

export const controlFlowVisitors: Visitors = {
  block: (file, node) => file.inScope('block', () => file.visitEach(node).at(-1)),
  try_expression: (file, node) => file.visitEach(node)[0],

  return_expression(file, node) {
    const { tree } = file;
    const value = tree.children(node).find((child) => tree.field(child) !== 'label');
    if (value !== undefined) file.visit(value);
    return NOTHING;
  },

  if_expression(file, node) {
    const [condition = NONE, consequence = NONE] = file.tree.children(node);
    smartCasts.branch(file, node, condition, consequence);
    return either(file.visitEach(node).slice(1));
  },

  when_expression: (file, node) => file.inScope('block', () => readWhen(file, node)),

  for_statement(file, node) {
    const { tree } = file;
    const parts = tree
      .children(node)
      .filter((part) => !/^(label|annotation)$/.test(tree.type(part)));
    const [target = NONE, collection = NONE, body = NONE] = parts;
    const item = iterated(file.visit(collection));
    file.inScope('block', () => {
      bindVariables(file, target, item, tree.end(collection));
      file.visit(body);
    });
  },

  catch_block(file, node) {
    const { tree } = file;
    file.inScope('block', () => {
      declareVariable(file, tree.childOfType(node, 'identifier'), file.visit(typeIn(tree, node)));
      file.visit(tree.childOfType(node, 'block'));
    });
  },
};

function readWhen(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const header = tree.childOfType(node, 'when_subject');
  const variable = tree.childOfType(header, 'variable_declaration');
  const tested = tree.children(header).at(-1) ?? NONE;
  const value = file.visit(tested);
  if (variable !== NONE) bindVariables(file, variable, value, tree.end(header));
  const subject = variable === NONE ? tested : tree.firstChild(variable);
  const entries = tree.children(node).filter((entry) => entry !== header);
  return either(
    entries.map((entry) => file.inScope('block', () => readEntry(file, entry, subject))),
  );
}

function readEntry(file: FileReader, entry: SyntaxNode, subject: SyntaxNode): Draft {
  const { tree } = file;
  const body = tree.children(entry).at(-1) ?? NONE;
  const conditions = tree.children(entry, 'condition');
  for (const condition of conditions) file.visit(condition);
  const [only = NONE] = conditions.length === 1 ? conditions : [];
  if (tree.type(only) === 'type_test' && !tree.text(only).startsWith('!')) {
    const type = file.visit(typeIn(tree, only));
    if (tree.text(subject) === 'this') file.scope.receiver = type;
    else file.narrow(variableName(tree.text(subject)), type, tree.start(body), tree.end(body));
  } else if (subject === NONE)
    smartCasts.assume(file, only, true, tree.start(body), tree.end(body));
  return file.visit(body);
}

function conditionAt(file: FileReader, node: SyntaxNode): Condition | undefined {
  const { tree } = file;
  const operands = tree.children(node);
  const operator = file.fieldText(node, 'operator');
  if (tree.type(node) === 'parenthesized_expression' || operator === '&&')
    return { kind: 'and', operands };
  if (operator === '||') return { kind: 'or', operands };
  if (operator === '!') return { kind: 'not', operands };
  const [subject = NONE, type = NONE] = operands;
  if (tree.type(node) !== 'is_expression' || tree.type(subject) !== 'identifier') return undefined;
  const kind = tree.childOfType(node, 'is') === NONE ? 'isNot' : 'is';
  return { kind, variable: variableName(tree.text(subject)), type: () => file.visit(type) };
}
