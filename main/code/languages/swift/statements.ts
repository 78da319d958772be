import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { expectedResult } from '../../extraction/classes/functions';
import { readName } from '../../extraction/classes/variables';
import { readBlock } from '../../extraction/common-visitors';
import { iterated, UNKNOWN } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { expectContext } from './calls';
import { bindLocal, bindPattern } from './variables';

export const statementVisitors: Visitors = {
  statements: readBlock,
  if_statement: (file, node) => file.inScope('block', () => readConditions(file, node)),
  while_statement: (file, node) => file.inScope('block', () => readConditions(file, node)),
  guard_statement: readConditions,
  switch_entry: readBlock,
  catch_block: readBlock,
  pattern: (file, node) => bindPattern(file, node, UNKNOWN, file.tree.end(node)),

  for_statement(file, node) {
    const { tree } = file;
    const collection = tree.child(node, 'collection');
    const items = iterated(file.visit(collection));
    file.inScope('block', () => {
      bindPattern(file, tree.child(node, 'item'), items, tree.end(collection));
      for (const child of tree.children(node)) if (child > collection) file.visit(child);
    });
  },

  control_transfer_statement(file, node) {
    const values = file.visitEach(node);
    if (!file.tree.text(node).startsWith('return')) return;
    file.scope.frame?.returned.push(
      ...values.map((value) => expectContext(value, expectedResult(file))),
    );
  },

  assignment(file, node) {
    const target = file.visit(file.tree.firstChild(file.tree.child(node, 'target')));
    expectContext(file.visitField(node, 'result'), target);
  },
};

/** The grammar lists the parts of `let name: Type = value` side by side with other conditions. */
function readConditions(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const children = tree.children(node);
  const outer = file.scope;
  for (let index = 0; index < children.length; index++) {
    const child = children[index] ?? NONE;
    // What an `if` binds does not reach its `else`.
    if (tree.type(child) === 'else' && tree.type(node) === 'if_statement') {
      file.scope = outer.parent ?? outer;
    }
    if (tree.field(child) !== 'bound_identifier') {
      file.visit(child);
      continue;
    }
    const hasType = tree.type(children[index + 1] ?? NONE) === 'type_annotation';
    const type = hasType ? file.visit(children[++index] ?? NONE) : undefined;
    const hasValue = tree.type(tree.after(children[index] ?? NONE)) === '=';
    const value = hasValue ? file.visit(children[++index] ?? NONE) : readName(file, child);
    bindLocal(file, child, type ?? value, tree.end(children[index] ?? NONE));
  }
  file.scope = outer;
}
