import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { selfNamed } from '../../extraction/classes/types';
import { variableName } from '../../extraction/classes/variables';
import { giving, readLast } from '../../extraction/common-visitors';
import {
  builtin,
  either,
  firstOf,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';
import { smartCasts } from './control-flow';
import { currentThis, fieldOf, functionNamed, methodOf, valueNamed } from './names';
import { namesIn } from './types';

const STRING = builtin('String');
const KOTLIN_CLASS = builtin('KClass');
const BOOLEAN = builtin('Boolean');
/** The grammar takes these for identifiers. */
const KEYWORDS = new Map([
  ['null', NOTHING],
  ['true', BOOLEAN],
  ['false', BOOLEAN],
  ['break', NOTHING],
  ['continue', NOTHING],
]);

export const expressionVisitors: Visitors = {
  string_literal: giving(STRING),
  multiline_string_literal: giving(STRING),
  character_literal: () => builtin('Char'),
  number_literal: (file, node) => builtin(file.tree.text(node).endsWith('L') ? 'Long' : 'Int'),
  float_literal: (file, node) => builtin(/f$/i.test(file.tree.text(node)) ? 'Float' : 'Double'),
  is_expression: giving(BOOLEAN),
  throw_expression: giving(NOTHING),
  parenthesized_expression: (file, node) => file.visitEach(node)[0],
  unary_expression: (file, node) => file.visitField(node, 'argument'),
  annotated_expression: readLast,
  labeled_expression: readLast,
  super_expression: ({ scope }) => scope.enclosingClass && ['super', scope.enclosingClass],

  in_expression(file, node) {
    const [item = UNKNOWN, collection = UNKNOWN] = file.visitEach(node);
    callOperator(file, collection, 'contains', [item], node);
    return BOOLEAN;
  },

  index_expression(file, node) {
    const { tree } = file;
    const [collection = UNKNOWN, ...keys] = file.visitEach(node);
    const isSet = tree.field(node) === 'left' && tree.type(tree.parent(node)) === 'assignment';
    callOperator(file, collection, isSet ? 'set' : 'get', isSet ? [...keys, UNKNOWN] : keys, node);
    return member(collection, Protocol.Indexed);
  },

  identifier(file, node) {
    const name = file.tree.text(node);
    return KEYWORDS.get(name) ?? file.use('references', valueNamed(file, node, name), node);
  },

  this_expression(file, node) {
    const [label] = namesIn(file.tree, node);
    if (label === undefined) return currentThis(file);
    return selfNamed(file, label) ?? extensionReceiver(file.scope, label);
  },

  as_expression(file, node) {
    const { tree } = file;
    const [, type = UNKNOWN] = file.visitEach(node);
    const subject = tree.child(node, 'left');
    if (tree.type(subject) === 'identifier' && tree.childOfType(node, 'as') !== NONE) {
      file.narrow(
        variableName(tree.text(subject)),
        type,
        tree.end(node),
        tree.end(tree.parent(node)),
      );
    }
    return type;
  },

  navigation_expression(file, node) {
    const { tree } = file;
    const name = tree.children(node).at(-1) ?? NONE;
    const owner = file.visit(tree.firstChild(node));
    if (owner === KOTLIN_CLASS && tree.text(name) === 'java') {
      return builtin(
        'Class',
        instance(file.values[tree.firstChild(tree.firstChild(node))] ?? UNKNOWN),
      );
    }
    if (tree.childOfType(node, '::') === NONE)
      return file.use('references', fieldOf(file, owner, name), name);
    return readReference(file, owner, name);
  },

  callable_reference(file, node) {
    const [name = NONE, owner] = file.tree.children(node).reverse();
    if (owner !== undefined) return readReference(file, file.visit(owner), name);
    if (file.tree.type(name) !== 'identifier') return void file.visit(name);
    return file.use('references', functionNamed(file, name), name);
  },

  binary_expression(file, node) {
    smartCasts.shortCircuit(file, node);
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const operator = file.fieldText(node, 'operator');
    if (operator === '?:') return either([left, right]);
    if (/^[<>]=?$/.test(operator)) callOperator(file, left, 'compareTo', [right], node);
    if (/^([<>=!]=+|[<>]|&&|\|\|)$/.test(operator)) return BOOLEAN;
    const method = OPERATOR_METHODS[operator];
    if (!method) return UNKNOWN;
    const result = callOperator(file, left, method, [right], node);
    return firstOf(result, operator === '+' || operator === '-' ? left : UNKNOWN);
  },
};

const OPERATOR_METHODS: Record<string, string | undefined> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
};

function callOperator(
  file: FileReader,
  receiver: Draft,
  name: string,
  args: Draft[],
  site: SyntaxNode,
): Draft {
  return file.use(
    'calls',
    ['call', ['implied', methodOf(file, receiver, site, name)], ...args],
    site,
  );
}

function readReference(file: FileReader, owner: Draft, name: SyntaxNode): Draft {
  if (file.tree.text(name) === 'class') return KOTLIN_CLASS;
  return file.use('references', methodOf(file, owner, name), name);
}

/** What `this@name` is inside the extension function of that name. */
function extensionReceiver(scope: Scope | undefined, name: string): Draft | undefined {
  if (!scope) return undefined;
  const declaration = scope.frame?.declaration;
  return declaration?.name.slice(1) === name
    ? declaration.receives?.[0]
    : extensionReceiver(scope.parent, name);
}
