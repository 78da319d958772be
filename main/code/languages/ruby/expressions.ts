import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { giving, itemsOf, readLast, spreadOf } from '../../extraction/common-visitors';
import {
  builtin,
  either,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';

const STRING = builtin('String');
const PLAIN = builtin('Integer');

const each = (types: string, visitor: Visitor): Visitors =>
  Object.fromEntries(types.split(' ').map((type) => [type, visitor]));

export const expressionVisitors: Visitors = {
  ...each('string chained_string heredoc_beginning subshell', giving(STRING)),
  ...each('integer float true false simple_symbol delimited_symbol regex', giving(PLAIN)),
  ...each('string_array symbol_array', giving(builtin('Array', STRING))),
  ...each('body_statement block_body then else begin parenthesized_statements', readStatements),
  ...each('if unless elsif conditional', readConditional),
  ...each('if_modifier unless_modifier while_modifier until_modifier', readModified),
  ...each('array right_assignment_list', readArray),
  ...each('splat_argument hash_splat_argument', spreadOf),
  nil: () => NOTHING,
  self: (file) => file.scope.receiver,
  range: giving(builtin('Array', PLAIN)),
  when: readLast,

  case(file, node) {
    file.visitField(node, 'value');
    const branches = file.tree.children(node).filter((child) => file.tree.field(child) === '');
    return either(branches.map((branch) => readBranch(file, branch)));
  },

  pair(file, node) {
    file.visitField(node, 'key');
    return ['named', file.visitField(node, 'value'), file.fieldText(node, 'key')];
  },

  hash: (file, node) => builtin('Hash', UNKNOWN, itemsOf(file.visitEach(node))),

  element_reference(file, node) {
    const [collection = UNKNOWN] = file.visitEach(node);
    file.use('references', optional(collection, '[]'), node);
    return member(collection, Protocol.Indexed);
  },

  binary(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const operator = file.fieldText(node, 'operator');
    if (operator === '||' || operator === 'or') return either([left, right]);
    if (operator === '&&' || operator === 'and') return right;
    if (/^(<<|\+|-|\*|<=>|==)$/.test(operator))
      file.use('references', optional(left, operator), node);
    return left === STRING && operator === '+' ? STRING : UNKNOWN;
  },
};

/** Statements give the value of the last, or of whichever `rescue` runs instead. */
function readStatements(file: FileReader, node: SyntaxNode): Draft {
  let results = [NOTHING];
  for (const child of file.tree.children(node)) {
    const type = file.tree.type(child);
    const value = file.visit(child);
    if (type === 'rescue') results.push(value);
    else if (type === 'return') results = [NOTHING];
    else if (type !== 'ensure' && type !== 'heredoc_body') results = [value];
  }
  return either(results);
}

function readConditional(file: FileReader, node: SyntaxNode): Draft {
  file.visitField(node, 'condition');
  const branches = ['consequence', 'alternative'].map((field) => file.tree.child(node, field));
  return either(branches.map((branch) => readBranch(file, branch)));
}

function readModified(file: FileReader, node: SyntaxNode): Draft {
  file.visitField(node, 'condition');
  const body = file.tree.child(node, 'body');
  const value = readBranch(file, body);
  return file.tree.type(body) === 'return' ? NOTHING : value;
}

function readBranch(file: FileReader, node: SyntaxNode): Draft {
  let value = NOTHING;
  if (node !== NONE) file.inBranch(node, () => (value = file.visit(node)));
  return value;
}

function readArray(file: FileReader, node: SyntaxNode): Draft {
  const items = file.visitEach(node);
  const isTuple =
    items.length > 1 && items.length <= 4 && items.every(([kind]) => kind !== 'spread');
  return isTuple ? builtin('Tuple', ...items) : builtin('Array', itemsOf(items));
}
