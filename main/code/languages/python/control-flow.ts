import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readBranch } from '../../extraction/common-visitors';
import {
  awaited,
  builtin,
  either,
  instance,
  iterated,
  member,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { assignTo } from './assignments';

const EXITS = /^(return|raise|continue|break)_statement$/;

export const controlFlowVisitors: Visitors = {
  if_statement: readConditional,
  elif_clause: readConditional,
  else_clause: readBranch,
  while_statement: readBranch,

  assert_statement(file, node) {
    narrowBy(file, file.tree.firstChild(node), true, file.tree.end(node), file.branchEnd);
    file.visitChildren(node);
  },

  try_statement(file, node) {
    const [body = NONE, ...clauses] = file.tree.children(node);
    file.inBranch(body, () => file.visit(body));
    for (const clause of clauses) file.visit(clause);
  },

  except_clause(file, node) {
    file.inBranch(node, () => {
      for (const child of file.tree.children(node)) {
        if (file.tree.type(child) !== 'as_pattern') file.visit(child);
        else bindAs(file, child, (types) => instancesOf(file, types));
      }
    });
  },

  for_statement(file, node) {
    file.inBranch(node, () => {
      readLoopHead(file, node);
      file.visitField(node, 'body');
      file.visitField(node, 'alternative');
    });
  },

  with_item(file, node) {
    const value = file.tree.child(node, 'value');
    const statement = file.tree.parent(file.tree.parent(node));
    const prefix = file.tree.childOfType(statement, 'async') === NONE ? '__' : '__a';
    const enter = (expression: SyntaxNode): Draft => {
      const manager = file.visit(expression);
      for (const step of ['enter', 'exit'])
        file.imply(optional(manager, `${prefix}${step}__`), node);
      return awaited(['call', member(manager, `${prefix}enter__`)]);
    };
    if (file.tree.type(value) === 'as_pattern') bindAs(file, value, enter);
    else enter(value);
  },

  case_clause(file, node) {
    file.inBranch(node, () => file.visitChildren(node));
  },

  class_pattern(file, node) {
    const [name = NONE, ...patterns] = file.tree.children(node);
    const [first = NONE, ...rest] = file.tree.children(name);
    rest.reduce((object, part) => file.memberReference(object, part), file.reference(first));
    for (const pattern of patterns) file.visit(pattern);
  },

  // Outside imports, a lone name here is a capture in a `case` pattern.
  dotted_name(file, node) {
    const [first = NONE, ...rest] = file.tree.children(node);
    if (rest.length === 0) return assignTo(file, first, UNKNOWN, node);
    rest.reduce((object, part) => file.memberReference(object, part), file.reference(first));
  },

  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  generator_expression: comprehension('Iterator'),
  dictionary_comprehension: comprehension('dict'),
};

function readConditional(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const condition = tree.child(node, 'condition');
  const consequence = tree.child(node, 'consequence');
  file.visit(condition);
  narrowBy(file, condition, true, tree.start(condition), tree.end(consequence));
  file.inBranch(consequence, () => file.visit(consequence));

  const exits = EXITS.test(tree.type(tree.children(consequence).at(-1) ?? NONE));
  const until = exits && tree.type(node) === 'if_statement' ? file.branchEnd : tree.end(node);
  narrowBy(file, condition, false, tree.end(consequence), until);
  for (const alternative of tree.children(node, 'alternative')) file.visit(alternative);
}

/** Where `condition` is known to be `holds`, `isinstance` has told us what a name is. */
function narrowBy(
  file: FileReader,
  condition: SyntaxNode,
  holds: boolean,
  from: number,
  until: number,
): void {
  const { tree } = file;
  const type = tree.type(condition);
  if (type === 'not_operator' || type === 'parenthesized_expression') {
    const inverts = type === 'not_operator';
    narrowBy(file, tree.firstChild(condition), holds !== inverts, from, until);
  } else if (type === 'boolean_operator') {
    if ((file.fieldText(condition, 'operator') === 'and') !== holds) return;
    for (const side of tree.children(condition)) narrowBy(file, side, holds, from, until);
  } else if (holds && type === 'call' && file.fieldText(condition, 'function') === 'isinstance') {
    const [subject = NONE, types = NONE] = tree.children(tree.child(condition, 'arguments'));
    if (tree.type(subject) !== 'identifier' || types === NONE) return;
    const start = Math.max(from, tree.end(condition));
    file.narrow(tree.text(subject), instancesOf(file, types), start, until);
  }
}

/** A value of one class, or of any in a tuple of them. */
function instancesOf(file: FileReader, types: SyntaxNode): Draft {
  const { tree } = file;
  if (tree.type(types) === 'tuple' || tree.type(types) === 'binary_operator') {
    return either(tree.children(types).map((type) => instancesOf(file, type)));
  }
  if (tree.type(types) === 'call' && tree.type(tree.parent(types)) === 'argument_list') {
    // The caller has visited it already, and a call must count only once.
    return UNKNOWN;
  }
  return instance(file.visit(types));
}

function bindAs(file: FileReader, pattern: SyntaxNode, valueOf: (node: SyntaxNode) => Draft): void {
  const value = valueOf(file.tree.firstChild(pattern));
  assignTo(file, file.tree.child(pattern, 'alias'), value, pattern);
}

function readLoopHead(file: FileReader, node: SyntaxNode): void {
  const right = file.tree.child(node, 'right');
  const collection = file.visit(right);
  file.imply(optional(collection, '__iter__'), right);
  assignTo(file, file.tree.child(node, 'left'), iterated(collection), right);
}

function comprehension(type: string): Visitor {
  return (file, node) => {
    const { tree } = file;
    const body = tree.child(node, 'body');
    return file.inScope('block', () => {
      for (const clause of tree.children(node)) {
        if (clause === body) continue;
        if (tree.type(clause) !== 'for_in_clause') {
          file.visit(clause);
          continue;
        }
        // The body comes first in the text, so the names must hold from the very start.
        const items = iterated(file.visitField(clause, 'right'));
        file.scope = file.scope.nested();
        assignTo(file, tree.child(clause, 'left'), items, NONE);
      }
      const items = type === 'dict' ? file.visitEach(body) : [file.visit(body)];
      return builtin(type, ...items);
    });
  };
}
