import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readLambda, recordCall, recordDelegation } from '../../extraction/classes/functions';
import { selfNamed } from '../../extraction/classes/types';
import { readField, readName } from '../../extraction/classes/variables';
import { giving } from '../../extraction/common-visitors';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  firstOf,
  generic,
  instance,
  member,
  NOTHING,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { CONSTRUCTOR } from '../../extraction/declaration';
import { expectType } from '../../extraction/expectations';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { qualifiedName, typeNamed } from '../jvm/imports';
import { parametersIn, readAnonymousClass } from './definitions';
import { arrayOf, pathOf } from './types';

const STRING = builtin('String');
const BOOLEAN = builtin('Boolean');
const INT = builtin('Int');

export const expressionVisitors: Visitors = {
  identifier: readName,
  null_literal: () => NOTHING,
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  string_literal: () => STRING,
  character_literal: () => builtin('Char'),
  decimal_integer_literal: readInteger,
  hex_integer_literal: readInteger,
  decimal_floating_point_literal: (file, node) =>
    builtin(/f$/i.test(file.tree.text(node)) ? 'Float' : 'Double'),
  class_literal: (file, node) => builtin('Class', file.visitEach(node)[0] ?? UNKNOWN),
  this: (file) => file.scope.receiver,
  super: ({ scope }) => scope.enclosingClass && ['super', scope.enclosingClass],
  parenthesized_expression: (file, node) => file.visitEach(node)[0],
  unary_expression: (file, node) => file.visitEach(node)[0],
  update_expression: (file, node) => file.visitEach(node)[0],
  ternary_expression: (file, node) => either(file.visitEach(node).slice(1)),
  array_access: (file, node) => member(file.visitEach(node)[0] ?? UNKNOWN, Protocol.Indexed),
  array_initializer: giving(builtin('Array', UNKNOWN)),
  method_invocation: readCall,
  object_creation_expression: readConstruction,
  cast_expression: readExpecting,
  assignment_expression: readExpecting,

  binary_expression(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitEach(node);
    const operator = file.fieldText(node, 'operator');
    if (/^([<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return BOOLEAN;
    if (left === STRING || right === STRING) return STRING;
    return right === INT ? left : either([left, right]);
  },

  array_creation_expression(file, node) {
    const { tree } = file;
    const [item] = file.visitEach(node);
    const brackets = tree
      .children(node, 'dimensions')
      .map((part) => (tree.type(part) === 'dimensions' ? tree.text(part) : '['));
    return arrayOf(item, brackets.join());
  },

  field_access(file, node) {
    const { tree } = file;
    const field = tree.child(node, 'field');
    if (tree.type(field) === 'this') return selfNamed(file, file.fieldText(node, 'object'));
    const value = readField(file, file.visitField(node, 'object'), field);
    const isQualified = tree.end(node) - tree.start(node) < 200 && QUALIFIED.test(tree.text(node));
    return isQualified ? firstOf(present(value), qualifiedName(pathOf(file, node))) : value;
  },

  explicit_constructor_invocation(file, node) {
    const args = file.visitEach(file.tree.child(node, 'arguments'));
    recordDelegation(
      file,
      file.fieldText(node, 'constructor') === 'this' ? 'self' : 'super',
      args,
      node,
    );
  },

  lambda_expression: (file, node) =>
    readLambda(file, {
      parameters: parametersIn(file, file.tree.child(node, 'parameters')),
      readBody() {
        const body = file.tree.child(node, 'body');
        const value = file.visit(body);
        return file.tree.type(body) === 'block' ? undefined : value;
      },
    }),

  method_reference(file, node) {
    const { tree } = file;
    const owner = file.visit(tree.firstChild(node));
    if (tree.childOfType(node, 'new') !== NONE) {
      const constructor = draftDeclaration('function', CONSTRUCTOR);
      constructor.values = [instance(owner)];
      return declared(constructor);
    }
    return file.memberReference(owner, tree.children(node).at(-1) ?? NONE);
  },
};

/** A class written with its package, such as `java.util.Objects`. */
const QUALIFIED = /^(?!this\.)([a-z]\w*\.){2,}[A-Z]\w*[a-z]\w*$/;

function readInteger(file: FileReader, node: SyntaxNode): Draft {
  return /l$/i.test(file.tree.text(node)) ? builtin('Long') : INT;
}

/** A cast or an assignment, whose first operand says what the last one is. */
function readExpecting(file: FileReader, node: SyntaxNode): Draft {
  const [type = UNKNOWN, ...rest] = file.visitEach(node);
  expectType(rest.at(-1) ?? UNKNOWN, type);
  return type;
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const name = tree.child(node, 'name');
  const object = tree.child(node, 'object');
  const callee = object === NONE ? file.lookUp(name) : member(file.visit(object), tree.text(name));
  const typeArguments = file.visitEach(tree.child(node, 'type_arguments'));
  const args = file.visitEach(tree.child(node, 'arguments'));
  const call = recordCall(file, generic(callee, typeArguments), args, name);
  if (tree.text(name) === 'getClass') return builtin('Class', UNKNOWN);
  return tree.text(name) === 'toString' ? STRING : call;
}

function readConstruction(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const typeNode = tree.child(node, 'type');
  const path = pathOf(file, typeNode);
  const isInner = tree.type(node + 1) !== 'new';
  const named = isInner
    ? path.reduce(member, file.visit(node + 1))
    : typeNamed(file, path, typeNode);
  const type = generic(named, file.visitEach(tree.childOfType(typeNode, 'type_arguments')));
  const args = file.visitEach(tree.child(node, 'arguments'));
  const created = recordCall(file, type, args, typeNode, 'new');

  const body = tree.childOfType(node, 'class_body');
  if (body === NONE) return created;
  file.use('uses_type', named, typeNode);
  return readAnonymousClass(file, instance(type), body);
}
