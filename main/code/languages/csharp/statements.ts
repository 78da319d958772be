import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { declareVariable, readField } from '../../extraction/classes/variables';
import { readBlock } from '../../extraction/common-visitors';
import { builtin, either, itemAt, iterated, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { readExpecting, readReturned } from './expressions';
import { readType, typeAt } from './types';

export const statementVisitors: Visitors = {
  block: readBlock,
  for_statement: readBlock,
  using_statement: readBlock,
  catch_clause: readBlock,
  switch_body: readBlock,
  return_statement: readReturned,
  catch_declaration: readNamedPattern,
  declaration_pattern: readNamedPattern,
  type_pattern: readNamedPattern,
  declaration_expression: (file, node) => readNamedPattern(file, node),

  recursive_pattern(file, node) {
    const { tree } = file;
    const parent = tree.parent(node);
    const tested = tree.type(parent) === 'is_pattern_expression' ? subjects.get(file) : undefined;
    const value = readNamedPattern(file, node, tested);
    for (const property of tree.children(tree.childOfType(node, 'property_pattern_clause'))) {
      const [name = NONE, pattern = NONE] = tree.children(property);
      readField(file, value, name);
      file.visit(pattern);
    }
    file.visit(tree.childOfType(node, 'positional_pattern_clause'));
  },

  is_pattern_expression(file, node) {
    subjects.set(file, file.visitField(node, 'expression'));
    file.visitField(node, 'pattern');
    return builtin('Boolean');
  },

  switch_expression: (file, node) => either(file.visitEach(node).slice(1)),
  switch_expression_arm: (file, node) => file.inScope('block', () => file.visitEach(node).at(-1)),

  variable_declaration(file, node) {
    const { tree } = file;
    const type = typeAt(file, tree.child(node, 'type'))?.read();
    for (const declarator of tree.children(node).slice(1)) {
      const [target = NONE, ...rest] = tree.children(declarator);
      bindTarget(file, target, type, readExpecting(file, rest.at(-1) ?? NONE, type));
    }
  },

  foreach_statement(file, node) {
    const item = iterated(file.visitField(node, 'right'));
    file.inScope('block', () => {
      const type = typeAt(file, file.tree.child(node, 'type'))?.read();
      bindTarget(file, file.tree.child(node, 'left'), type, item);
      file.visitField(node, 'body');
    });
  },

  query_expression: (file, node) =>
    file.inScope('block', () => builtin('IEnumerable', file.visitEach(node).at(-1) ?? UNKNOWN)),
  select_clause: (file, node) => file.visitEach(node)[0],

  from_clause(file, node) {
    const source = file.visit(file.tree.children(node).at(-1) ?? NONE);
    declareVariable(file, file.tree.child(node, 'name'), undefined, iterated(source));
  },

  let_clause(file, node) {
    const [name = NONE, value = NONE] = file.tree.children(node);
    declareVariable(file, name, undefined, file.visit(value));
  },
};

/** For each file, the value that its latest `is` tests, which `is { } name` binds. */
const subjects = new WeakMap<FileReader, Draft>();

function readNamedPattern(file: FileReader, node: SyntaxNode, tested: Draft = UNKNOWN): Draft {
  const { tree } = file;
  const written = tree.child(node, 'type');
  const isTyped = written !== NONE && tree.type(written) !== 'implicit_type';
  const type = isTyped ? readType(file, written) : tested;
  const name = tree.child(node, 'name');
  if (name !== NONE) declareVariable(file, name, type);
  return type;
}

function bindTarget(
  file: FileReader,
  node: SyntaxNode,
  type: Draft | undefined,
  value: Draft,
): void {
  const { tree } = file;
  if (tree.type(node) === 'identifier') declareVariable(file, node, type, value);
  else if (tree.type(node) !== 'tuple_pattern') file.visit(node);
  else {
    tree.children(node).forEach((item, position) => {
      bindTarget(file, item, undefined, itemAt(value, position, UNKNOWN));
    });
  }
}
