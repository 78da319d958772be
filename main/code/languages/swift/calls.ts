import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { recordCall } from '../../extraction/classes/functions';
import { localNamed, variableName } from '../../extraction/classes/variables';
import {
  declared,
  draftDeclaration,
  firstOf,
  member,
  optional,
  present,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import { LAST_PARAMETER, Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { unquoted } from './modifiers';
import { moduleName } from './modules';
import { readTypeName } from './types';

const OPERATIONS =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|infix|range|prefix|try|await)_expression$|^bitwise_operation$/;

/** For each `.name`, the variable that will hold the type which its surroundings expect. */
const contexts = new WeakMap<Draft, DraftDeclaration>();

export const callVisitors: Visitors = {
  call_expression: readCall,

  constructor_expression(file, node) {
    const name = file.tree.child(node, 'constructed_type');
    const isNamed = file.tree.type(name) === 'user_type';
    const type: Draft = isNamed ? readTypeName(file, name) : ['classOf', file.visit(name)];
    return call(file, type, file.tree.childOfType(node, 'constructor_suffix'), name, 'new');
  },
};

/** Reads `.name`, whose type is left for `expectContext` to fill in. */
export function implicitMember(name: string, read: (type: Draft) => Draft): Draft {
  const context = draftDeclaration('variable');
  context.values = [UNKNOWN];
  // The name is kept, since it tells overloads apart before the type is known.
  const value: Draft = ['literal', read(declared(context)), `.${name}`];
  contexts.set(value, context);
  return value;
}

/** Tells a `.name` or a closure which type is expected of it. */
export function expectContext(value: Draft, type: Draft | undefined): Draft {
  const context = contexts.get(value);
  if (context && type) context.values = [type];
  else if (type && value[0] === 'declared') expectType(value, type);
  return value;
}

/** What comes before a dot: a value, a type, or an imported module. */
export function readReceiver(file: FileReader, node: SyntaxNode): Draft {
  const operand = lastOperand(file, node);
  const name = file.tree.type(operand) === 'simple_identifier' ? file.tree.text(operand) : '';
  const value = file.visit(operand);
  return file.scope.find(moduleName(name)) ? firstOf(value, ['module', name]) : value;
}

/** The grammar reads `a + b.c()` as `(a + b).c()`. This visits all but the `b`. */
function lastOperand(file: FileReader, node: SyntaxNode): SyntaxNode {
  const { tree } = file;
  if (!OPERATIONS.test(tree.type(node)) || file.fieldText(node, 'operation') === '.') return node;
  const operands = tree.children(node);
  const last = operands.pop() ?? NONE;
  for (const operand of operands) file.visit(operand);
  return lastOperand(file, last);
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const callee = lastOperand(file, tree.firstChild(node));
  const suffix = tree.childOfType(node, 'call_suffix');
  if (tree.source[tree.start(suffix)] === '[') {
    const subscript = optional(file.visit(callee), Protocol.Indexed);
    return firstOf(recordCall(file, subscript, readArguments(file, suffix), suffix), UNKNOWN);
  }
  switch (tree.type(callee)) {
    case 'simple_identifier':
      return callName(file, callee, suffix);
    case 'navigation_expression': {
      const object = readReceiver(file, tree.child(callee, 'target'));
      return callMember(file, object, tree.child(tree.child(callee, 'suffix'), 'suffix'), suffix);
    }
    case 'prefix_expression': {
      const name = tree.child(callee, 'target');
      return implicitMember(tree.text(name), (type) => callMember(file, type, name, suffix));
    }
    case 'array_literal':
    case 'dictionary_literal':
      return readEmptyCollection(file, callee, suffix);
    default:
      return call(file, file.visit(callee), suffix, callee);
  }
}

function callName(file: FileReader, site: SyntaxNode, suffix: SyntaxNode): Draft {
  const name = file.tree.text(site);
  if (name === 'defer') return file.visit(suffix);
  if (name === 'Self') return call(file, file.visit(site), suffix, site, 'new');
  const variable = file.lookUp(site, 'any', variableName(name));
  if (localNamed(file, name)) return call(file, variable, suffix, site);
  const named = file.lookUp(site);
  return call(file, firstOf(present(named), present(variable), named), suffix, site);
}

function callMember(file: FileReader, object: Draft, site: SyntaxNode, suffix: SyntaxNode): Draft {
  const name = file.tree.text(site);
  if (name === 'init') {
    const base =
      object[0] === 'super' ? (file.scope.enclosingClass?.bases?.[0] ?? UNKNOWN) : object;
    return call(file, ['classOf', base], suffix, site, 'new');
  }
  const property = optional(object, variableName(name));
  return call(file, firstOf(optional(object, name), property, member(object, name)), suffix, site);
}

/** `[Lamp]()` is parsed as a call of a list that holds the class. */
function readEmptyCollection(file: FileReader, literal: SyntaxNode, suffix: SyntaxNode): Draft {
  const isArray = file.tree.type(literal) === 'array_literal';
  const types = file.visitEach(literal).map((type): Draft => ['instance', type]);
  readArguments(file, suffix);
  return ['instance', ['generic', ['builtin', isArray ? 'Array' : 'Dictionary'], ...types]];
}

function call(
  file: FileReader,
  callee: Draft,
  suffix: SyntaxNode,
  site: SyntaxNode,
  operator: 'call' | 'new' = 'call',
): Draft {
  const args = readArguments(file, suffix);
  const result = recordCall(file, callee, args, site, operator);
  args.forEach((argument, position) => {
    const value = argument[0] === 'named' ? (argument[1] as Draft) : argument;
    if (contexts.has(value)) expectContext(value, ['expected', result, `${position}`]);
  });
  return result;
}

function readArguments(file: FileReader, suffix: SyntaxNode): Draft[] {
  const { tree } = file;
  const args: Draft[] = [];
  let label: string = LAST_PARAMETER;
  for (const child of tree.children(suffix)) {
    const type = tree.type(child);
    if (type === 'simple_identifier') label = tree.text(child);
    else if (type === 'lambda_literal') args.push(['named', file.visit(child), label]);
    else args.push(...tree.children(child).map((argument) => readArgument(file, argument)));
  }
  return args;
}

function readArgument(file: FileReader, argument: SyntaxNode): Draft {
  const value = file.visitField(argument, 'value');
  const label = unquoted(file.fieldText(argument, 'name'));
  return label ? ['named', value, label] : value;
}
