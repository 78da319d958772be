import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  awaited,
  either,
  firstOf,
  instance,
  iterated,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { BOOLEAN, STRING } from './builtins';
import { hasKeyword } from './names';
import { bindPattern } from './patterns';

const EXITS = /^(return|throw|continue|break)_statement$/;
const GUARD_NAME = /(^|\.)(is|has)[A-Z]\w*$/;

export const controlFlowVisitors: Visitors = {
  statement_block: readBlock,
  switch_body: readBlock,
  for_statement: readBlock,

  for_in_statement(file, node) {
    const { tree } = file;
    const collection = file.visitField(node, 'right');
    let item = file.fieldText(node, 'operator') === 'of' ? iterated(collection) : STRING;
    if (hasKeyword(tree, node, 'await')) item = awaited(item);
    file.inScope('block', () => {
      const left = tree.child(node, 'left');
      if (tree.child(node, 'kind') === NONE) file.visit(left);
      else bindPattern(file, left, item);
      file.visitField(node, 'body');
    });
  },

  catch_clause(file, node) {
    file.inScope('block', () => {
      bindPattern(file, file.tree.child(node, 'parameter'), UNKNOWN);
      file.visitField(node, 'body');
    });
  },

  if_statement(file, node) {
    const { tree } = file;
    const condition = tree.child(node, 'condition');
    const consequence = tree.child(node, 'consequence');
    file.visitChildren(node);
    narrowBy(file, condition, true, tree.start(consequence), tree.end(consequence));
    const isBlock = tree.type(consequence) === 'statement_block';
    const last = isBlock ? (tree.children(consequence).at(-1) ?? NONE) : consequence;
    const rest = EXITS.test(tree.type(last)) ? tree.parent(node) : node;
    narrowBy(file, condition, false, tree.end(consequence), tree.end(rest));
  },

  ternary_expression(file, node) {
    const { tree } = file;
    const [, ...outcomes] = file.visitEach(node);
    const [condition = NONE, whenTrue = NONE] = tree.children(node);
    narrowBy(file, condition, true, tree.start(whenTrue), tree.end(whenTrue));
    narrowBy(file, condition, false, tree.end(whenTrue), tree.end(node));
    return either(outcomes);
  },

  binary_expression(file, node) {
    const { tree } = file;
    const operator = file.fieldText(node, 'operator');
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    if (operator === '&&' || operator === '||') {
      const condition = tree.child(node, 'left');
      narrowBy(file, condition, operator === '&&', tree.end(condition), tree.end(node));
    }
    if (operator === '&&') return right;
    if (operator === '||' || operator === '??') return either([left, right]);
    if (operator === '+') return left === STRING || right === STRING ? STRING : UNKNOWN;
    return BOOLEAN;
  },
};

function readBlock(file: FileReader, node: SyntaxNode): void {
  file.inScope('block', () => file.visitChildren(node));
}

/** Where `condition` is known to be `holds`, `instanceof` or a type guard tells what a name is. */
function narrowBy(
  file: FileReader,
  condition: SyntaxNode,
  holds: boolean,
  from: number,
  until: number,
  depth = 0,
): void {
  const { tree } = file;
  if (depth > 8 || from >= until) return;
  const operator = file.fieldText(condition, 'operator');
  const through = (inner: SyntaxNode, innerHolds: boolean): void =>
    narrowBy(file, inner, innerHolds, from, until, depth + 1);

  if (tree.type(condition) === 'parenthesized_expression')
    through(tree.firstChild(condition), holds);
  else if (operator === '!') through(tree.firstChild(condition), !holds);
  else if (operator === (holds ? '&&' : '||')) {
    for (const side of tree.children(condition)) through(side, holds);
  } else if (holds) {
    const [subject, proven] = proofIn(file, condition, operator) ?? [];
    if (subject === undefined || !proven || tree.type(subject) !== 'identifier') return;
    file.narrow(tree.text(subject), firstOf(proven, file.lookUp(subject, 'value')), from, until);
  }
}

function proofIn(
  file: FileReader,
  test: SyntaxNode,
  operator: string,
): [SyntaxNode, Draft] | undefined {
  const { tree } = file;
  if (operator === 'instanceof') {
    return [tree.child(test, 'left'), instance(pathOf(file, tree.child(test, 'right')))];
  }
  const callee = tree.child(test, 'function');
  if (tree.type(test) !== 'call_expression' || !GUARD_NAME.test(tree.text(callee)))
    return undefined;
  const subject = tree.firstChild(tree.child(test, 'arguments'));
  return [subject, ['guarded', ['call', pathOf(file, callee), file.lookUp(subject, 'value')]]];
}

/** A dotted name that has been visited already, so that its uses are not recorded again. */
function pathOf(file: FileReader, node: SyntaxNode): Draft {
  const type = file.tree.type(node);
  if (type === 'identifier') return file.lookUp(node, 'value');
  if (type !== 'member_expression') return UNKNOWN;
  return member(pathOf(file, file.tree.child(node, 'object')), file.fieldText(node, 'property'));
}
