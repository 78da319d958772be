import { NONE } from '../../../../native/syntax-tree';
import { readBlock } from '../../extraction/common-visitors';
import { awaited, either, iterated, UNKNOWN } from '../../extraction/drafts';
import type { Visitors } from '../../extraction/file-reader';
import { BOOLEAN, STRING } from './builtins';
import { hasKeyword } from './names';
import { narrowBy, narrowByTag } from './narrowing';
import { bindPattern } from './patterns';

const EXITS = /^(return|throw|continue|break)_statement$/;

export const controlFlowVisitors: Visitors = {
  statement_block: readBlock,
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

  switch_statement(file, node) {
    const { tree } = file;
    const subject = tree.firstChild(tree.child(node, 'value'));
    const body = tree.child(node, 'body');
    file.visit(subject);
    readBlock(file, body);
    let fallsIn = false;
    for (const clause of tree.children(body)) {
      if (!fallsIn)
        narrowByTag(
          file,
          subject,
          tree.child(clause, 'value'),
          tree.start(clause),
          tree.end(clause),
        );
      fallsIn = tree.child(clause, 'body') === NONE;
    }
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
