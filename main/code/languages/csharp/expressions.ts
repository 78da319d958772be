import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  classOf,
  expectedResult,
  readLambda,
  recordCall,
} from '../../extraction/classes/functions';
import { extensionName } from '../packages';
import {
  declareVariable,
  holding,
  localNamed,
  readField,
  readName,
  variableName,
} from '../../extraction/classes/variables';
import { giving, itemsOf } from '../../extraction/common-visitors';
import {
  awaited,
  builtin,
  either,
  firstOf,
  generic,
  literalOf,
  member,
  NOTHING,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import { BY_REFERENCE, Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { modifiersOf, parametersOf } from './definitions';
import { pathOf, readType, tupleOf, typeArgumentsOf, typeNamed } from './types';

const STRING = builtin('String');
const BOOLEAN = builtin('Boolean');
const INT = builtin('Int32');
const FUNCTION =
  /^(method_declaration|local_function_statement|(lambda|anonymous_method)_expression)$/;

export const expressionVisitors: Visitors = {
  identifier: readName,
  null_literal: () => NOTHING,
  boolean_literal: () => BOOLEAN,
  character_literal: () => builtin('Char'),
  integer_literal: (file, node) =>
    INTEGERS[/[ul]*$/.exec(file.tree.text(node).toLowerCase())?.[0] ?? ''] ?? INT,
  real_literal: (file, node) =>
    builtin(REALS[file.tree.text(node).slice(-1).toLowerCase()] ?? 'Double'),
  string_literal: () => STRING,
  verbatim_string_literal: () => STRING,
  raw_string_literal: () => STRING,
  interpolated_string_expression: giving(STRING),
  predefined_type: (file, node) => readType(file, node),
  alias_qualified_name: typeNamed,
  this: (file) => file.scope.receiver,
  base: ({ scope }) => scope.enclosingClass && ['super', scope.enclosingClass],
  parenthesized_expression: readOperand,
  prefix_unary_expression: readOperand,
  postfix_unary_expression: readOperand,
  with_expression: readOperand,
  with_initializer: (file, node) => file.visit(file.tree.children(node).at(-1) ?? NONE),
  await_expression: (file, node) => awaited(readOperand(file, node)),
  throw_expression: giving(NOTHING),
  conditional_expression: (file, node) => either(file.visitEach(node).slice(1)),
  default_expression: (file, node) => readType(file, file.tree.child(node, 'type')),
  initializer_expression: (file, node) => builtin('Array', itemsOf(file.visitEach(node))),
  collection_expression: giving(builtin('Array', UNKNOWN)),
  implicit_array_creation_expression: readOperand,
  member_access_expression: readAccess,
  conditional_access_expression: readAccess,
  element_access_expression: readAccess,
  invocation_expression: readCall,
  lambda_expression: readCallback,
  anonymous_method_expression: readCallback,
  implicit_object_creation_expression: (file, node) => readConstruction(file, node, UNKNOWN),

  generic_name: (file, node) =>
    file.use(
      'references',
      generic(typeNamed(file, node, 'any'), typeArgumentsOf(file, node)),
      node,
    ),

  object_creation_expression(file, node) {
    const type = file.tree.child(node, 'type');
    return readConstruction(
      file,
      node,
      generic(typeNamed(file, type), typeArgumentsOf(file, type)),
    );
  },

  array_creation_expression(file, node) {
    const type = readType(file, file.tree.child(node, 'type'));
    readExpecting(file, file.tree.childOfType(node, 'initializer_expression'), type);
    file.visit(file.tree.child(file.tree.child(node, 'type'), 'rank'));
    return type;
  },

  stackalloc_expression(file, node) {
    const array = file.tree.child(node, 'type');
    file.visit(file.tree.child(array, 'rank'));
    file.visit(file.tree.childOfType(node, 'initializer_expression'));
    return builtin('Span', readType(file, file.tree.child(array, 'type')));
  },

  typeof_expression(file, node) {
    readType(file, file.tree.child(node, 'type'));
    return builtin('Type');
  },

  cast_expression: (file, node) => readConversion(file, node, 'value', 'type'),
  as_expression: (file, node) => readConversion(file, node, 'left', 'right'),

  assignment_expression(file, node) {
    const target = readPart(file, file.tree.child(node, 'left'));
    readExpecting(file, file.tree.child(node, 'right'), target);
    return target;
  },

  binary_expression(file, node) {
    const [left, right] = ['left', 'right'].map((side) => file.visitField(node, side)) as [
      Draft,
      Draft,
    ];
    const operator = file.fieldText(node, 'operator');
    if (operator === '??') return firstOf(left, right);
    if (left[0] !== 'instance') file.imply(optional(left, `operator ${operator}`), node);
    if (/^([<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return BOOLEAN;
    if (left === STRING || right === STRING) return STRING;
    if (right === INT) return left;
    // A number is as wide as the wider operand. A difference is often of a third type, as of dates.
    if (!/^[+*/%]$/.test(operator)) return UNKNOWN;
    return firstOf(
      ['call', optional(left, `operator ${operator}`), left, right],
      either([left, right]),
    );
  },

  tuple_expression: (file, node) =>
    tupleOf(
      file.tree.children(node).map((item) => ({
        name: file.fieldText(item, 'name'),
        value: readOperand(file, item),
      })),
    ),

  argument(file, node) {
    const operand = readOperand(file, node);
    const isByReference = ['ref', 'out'].some((word) => file.tree.childOfType(node, word) !== NONE);
    const value: Draft = isByReference ? ['literal', operand, BY_REFERENCE] : operand;
    const name = file.fieldText(node, 'name');
    return name ? ['named', value, variableName(name)] : value;
  },
};

const INTEGERS: Record<string, Draft | undefined> = {
  l: builtin('Int64'),
  u: builtin('UInt32'),
  ul: builtin('UInt64'),
};
const REALS: Record<string, string | undefined> = { f: 'Single', m: 'Decimal' };

/** Reads a value whose surroundings say its type, which `new()` and lambdas depend on. */
export function readExpecting(file: FileReader, node: SyntaxNode, type: Draft | undefined): Draft {
  if (type && file.tree.type(node) === 'implicit_object_creation_expression') {
    return readConstruction(file, node, classOf(type) ?? UNKNOWN);
  }
  if (type && file.tree.type(node) === 'conditional_expression') {
    file.visitField(node, 'condition');
    const sides = ['consequence', 'alternative'].map((side) => file.tree.child(node, side));
    return either(sides.map((side) => readExpecting(file, side, type)));
  }
  if (type && /^(collection|initializer)_expression$/.test(file.tree.type(node))) {
    const item = optional(type, Protocol.Iterated);
    for (const entry of file.tree.children(node)) readExpecting(file, entry, item);
    return type;
  }
  if (/^(collection|expression)_element$/.test(file.tree.type(node))) {
    return readExpecting(file, file.tree.firstChild(node), type);
  }
  const value = file.visit(node);
  if (type) expectType(value, type);
  return value;
}

export function readReturned(file: FileReader, node: SyntaxNode): void {
  const result = expectedResult(file);
  const operand = operandOf(file, node);
  const value = readExpecting(
    file,
    operand,
    result && isInAsync(file, node) ? awaited(result) : result,
  );
  if (operand !== NONE) file.scope.frame?.returned.push(value);
}

function isInAsync(file: FileReader, node: SyntaxNode): boolean {
  const { tree } = file;
  let owner = node;
  while (owner > 0 && !FUNCTION.test(tree.type(owner))) owner = tree.parent(owner);
  return modifiersOf(file, owner).includes('async');
}

/** `this` and `base` are not named nodes, so the usual ways to a child pass them by. */
function operandOf({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  const named = tree.children(node).find((child) => tree.field(child) !== 'name');
  const self = tree.childOfType(node, 'this');
  return self === NONE ? (named ?? NONE) : self;
}

function readOperand(file: FileReader, node: SyntaxNode): Draft {
  const operand = operandOf(file, node);
  const value = file.visit(operand);
  for (const child of file.tree.children(node)) if (child > operand) file.visit(child);
  return value;
}

/** The left of an assignment. In an initializer it names a member of the new object. */
function readPart(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const isInitializer = tree.type(tree.parent(tree.parent(node))) === 'initializer_expression';
  return isInitializer && tree.type(node) === 'identifier' ? UNKNOWN : file.visit(node);
}

function readConversion(file: FileReader, node: SyntaxNode, value: string, type: string): Draft {
  const target = readType(file, file.tree.child(node, type));
  readExpecting(file, file.tree.child(node, value), target);
  return target;
}

/** The two sides of `a.b`, `a?.b` or `a[0]`. An index has no name. */
function sidesOf({ tree }: FileReader, node: SyntaxNode): { object: SyntaxNode; name: SyntaxNode } {
  const binding = tree.childOfType(node, 'member_binding_expression');
  return { object: node + 1, name: tree.child(binding === NONE ? node : binding, 'name') };
}

function readAccess(file: FileReader, node: SyntaxNode): Draft {
  const { object, name } = sidesOf(file, node);
  const owner = file.visit(object);
  if (name === NONE) {
    file.visit(file.tree.children(node).at(-1) ?? NONE);
    return file.use('references', member(owner, Protocol.Indexed), node);
  }
  if (file.tree.type(name) === 'identifier') return readField(file, owner, name);
  return generic(
    file.memberReference(owner, file.tree.firstChild(name)),
    typeArgumentsOf(file, name),
  );
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const target = tree.child(node, 'function');
  const list = tree.child(node, 'arguments');
  const isAccess = /^(member|conditional)_access_expression$/.test(tree.type(target));
  const { object, name: site } = isAccess ? sidesOf(file, target) : { object: NONE, name: target };
  const [name] = /^(identifier|generic_name)$/.test(tree.type(site)) ? pathOf(file, site) : [];
  if (name === undefined) return recordCall(file, file.visit(target), file.visitEach(list), target);
  if (name === 'nameof' && !isAccess) return STRING;

  const callee = isAccess ? methodOf(file, object, name, site) : functionNamed(file, name, site);
  const applied = generic(callee, typeArgumentsOf(file, site));
  const args = file.visitEach(list);
  const call = recordCall(file, applied, args, site);
  tree.children(list).forEach((argument, position) => {
    const declaration = tree.childOfType(argument, 'declaration_expression');
    if (tree.type(tree.child(declaration, 'type')) !== 'implicit_type') return;
    const type: Draft = ['expected', call, `${position}`];
    declareVariable(file, tree.child(declaration, 'name'), type);
  });
  return name === 'ToString' ? STRING : call;
}

/** A method, an extension method, or a field that holds a delegate. */
function methodOf(file: FileReader, object: SyntaxNode, name: string, site: SyntaxNode): Draft {
  const receiver = file.visit(object);
  const method: Draft = ['extended', receiver, name, file.lookUp(site, 'any', extensionName(name))];
  return firstOf(present(method), optional(receiver, variableName(name)), method);
}

function functionNamed(file: FileReader, name: string, site: SyntaxNode): Draft {
  const variable = file.lookUp(site, 'any', variableName(name));
  if (localNamed(file, name)) return variable;
  const method = file.lookUp(site, 'any', name);
  return file.scope.find(name) ? method : firstOf(present(variable), method);
}

function readConstruction(file: FileReader, node: SyntaxNode, type: Draft): Draft {
  const { tree } = file;
  const args = file.visitEach(tree.childOfType(node, 'argument_list'));
  const created = recordCall(file, type, args, node, 'new');
  for (const entry of tree.children(tree.childOfType(node, 'initializer_expression'))) {
    const name = tree.child(entry, 'left');
    if (tree.type(entry) === 'assignment_expression' && tree.type(name) === 'identifier') {
      readExpecting(file, tree.child(entry, 'right'), readField(file, created, name));
    } else readExpecting(file, entry, member(created, Protocol.Iterated));
  }
  return created;
}

function readCallback(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const block = tree.childOfType(node, 'block');
  const lambda = readLambda(file, {
    parameters: parametersOf(file, node),
    readBody: () => (block === NONE ? file.visitField(node, 'body') : void file.visit(block)),
  });
  const declaration = literalOf(lambda);
  if (declaration && modifiersOf(file, node).includes('async')) {
    holding(declaration, builtin('Task', either(declaration.values ?? [])));
  }
  return lambda;
}
