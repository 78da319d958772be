import type { SyntaxNode } from '../../../../native/syntax-tree';
import { firstOf, instance, member, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { stringValue } from './names';

const GUARD_NAME = /(^|\.)(is|has)[A-Z]\w*$/;

/** Where `condition` is known to be `holds`, `instanceof` or a type guard tells what a name is. */
export function narrowBy(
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
  } else if (operator.startsWith(holds ? '==' : '!=')) {
    narrowByTag(file, tree.child(condition, 'left'), tree.child(condition, 'right'), from, until);
  } else if (holds) {
    const [subject, proven] = proofIn(file, condition, operator) ?? [];
    if (subject === undefined || !proven || tree.type(subject) !== 'identifier') return;
    file.narrow(tree.text(subject), firstOf(proven, file.lookUp(subject, 'value')), from, until);
  }
}

/** Where `shape.kind` is known to be `'circle'`, `shape` is that member of its union. */
export function narrowByTag(
  file: FileReader,
  field: SyntaxNode,
  tag: SyntaxNode,
  from: number,
  until: number,
): void {
  const { tree } = file;
  if (tree.type(field) !== 'member_expression' || tree.type(tag) !== 'string') return;
  const subject = tree.child(field, 'object');
  if (tree.type(subject) !== 'identifier' || !file.scope.frame) return;
  const name = file.fieldText(field, 'property');
  const tagged: Draft = ['tagged', file.lookUp(subject, 'value'), name, stringValue(tree, tag)];
  file.narrow(tree.text(subject), tagged, from, until);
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
