import { NONE } from '../../../../native/syntax-tree';
import { giving, readBlock, readLast } from '../../extraction/common-visitors';
import {
  builtin,
  firstOf,
  iterated,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { Visitors } from '../../extraction/file-reader';
import { readConversion } from './expressions';
import { readItems } from './imports';
import { bindPattern } from './patterns';

const ARMS_TRIED = 6;
/** After `let x;` the first assignment says what it is. */
const unassigned = new WeakSet<DraftDeclaration>();

// All the branches of an expression have one type, so the first that is known tells it.
export const controlFlowVisitors: Visitors = {
  block: (file, node) => file.inScope('block', () => readItems(file, node)),
  unsafe_block: readLast,
  else_clause: readLast,
  async_block: (file, node) => builtin('Future', file.visitEach(node).at(-1) ?? UNKNOWN),
  while_expression: readBlock,
  return_expression: giving(NOTHING),
  label() {},

  expression_statement(file, node) {
    const [value] = file.visitEach(node);
    return file.tree.childOfType(node, ';') === NONE ? value : NOTHING;
  },

  let_declaration(file, node) {
    const { tree } = file;
    const annotation = tree.child(node, 'type');
    const annotated = file.visit(annotation);
    const value = file.visitField(node, 'value');
    const isInferred = annotation === NONE || /^(_|Vec<_>)$/.test(tree.text(annotation));
    file.visitField(node, 'alternative');
    if (!isInferred) readConversion(file, tree.child(node, 'value'), annotated);
    bindPattern(file, tree.child(node, 'pattern'), isInferred ? value : annotated, tree.end(node));
    const variable = file.scope.own(file.fieldText(node, 'pattern'));
    if (variable && isInferred && tree.child(node, 'value') === NONE) unassigned.add(variable);
  },

  assignment_expression(file, node) {
    const [, value = UNKNOWN] = file.visitEach(node);
    const variable = file.scope.find(file.fieldText(node, 'left'));
    if (variable && unassigned.delete(variable)) variable.values = [value];
  },

  let_condition(file, node) {
    const value = file.visitField(node, 'value');
    bindPattern(file, file.tree.child(node, 'pattern'), value, file.tree.end(node));
  },

  if_expression(file, node) {
    const consequence = file.inScope('block', () => {
      file.visitField(node, 'condition');
      return file.visitField(node, 'consequence');
    });
    return firstOf(consequence, file.visitField(node, 'alternative'));
  },

  for_expression(file, node) {
    const { tree } = file;
    const items = iterated(file.visitField(node, 'value'));
    const body = tree.child(node, 'body');
    file.inScope('block', () => {
      bindPattern(file, tree.child(node, 'pattern'), items, tree.start(body));
      file.visit(body);
    });
  },

  match_expression(file, node) {
    const { tree } = file;
    const subject = file.visitField(node, 'value');
    const results = tree.children(tree.child(node, 'body')).map((arm): Draft => {
      const head = tree.child(arm, 'pattern');
      return file.inScope('block', () => {
        bindPattern(file, tree.children(head, '')[0] ?? NONE, subject, tree.start(head));
        file.visitField(head, 'condition');
        return file.visitField(arm, 'value');
      });
    });
    return firstOf(...results.slice(0, ARMS_TRIED), UNKNOWN);
  },
};
