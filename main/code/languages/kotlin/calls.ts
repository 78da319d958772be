import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readLambda, recordCall } from '../../extraction/classes/functions';
import { holding, variableName } from '../../extraction/classes/variables';
import { spreadOf } from '../../extraction/common-visitors';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  firstOf,
  generic,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { LAST_PARAMETER } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { words } from '../language';
import { bindVariables } from './definitions';
import { currentThis, functionNamed, methodOf } from './names';

export const callVisitors: Visitors = {
  call_expression: readCall,
  lambda_literal: (file, node) => readExpecting(file, node, UNKNOWN),
  spread_expression: spreadOf,

  value_argument(file, node) {
    return namedAs(file, node, file.visit(file.tree.children(node).at(-1) ?? NONE));
  },

  infix_expression(file, node) {
    const [left = NONE, name = NONE, right = NONE] = file.tree.children(node);
    const operands = [file.visit(left), file.visit(right)] as const;
    if (file.tree.text(name) === 'to') return builtin('Pair', ...operands);
    return recordCall(file, methodOf(file, operands[0], name), [operands[1]], name);
  },
};

/** The standard functions that hand any value to a lambda, as `this` or as `it`. */
const GIVES_THIS = words('apply run with');
const GIVES_IT = words('also let takeIf takeUnless use');
const RETURNS_SUBJECT = words('also apply takeIf takeUnless');
/** Their lambdas have no parameter, so `it` inside is an outer one. */
const GIVES_NOTHING = words('apply buildList buildString lazy run runCatching synchronized with');

/** What a lambda is given. */
interface LambdaContext {
  receiver: Draft | undefined;
  parameterAt: (position: number) => Draft;
  hasIt: boolean;
}

/** Reads a value whose type its surroundings give, which tells a lambda its `it` and its `this`. */
export function readExpecting(file: FileReader, node: SyntaxNode, type: Draft = UNKNOWN): Draft {
  if (file.tree.type(node) !== 'lambda_literal') return file.visit(node);
  return readLambdaLiteral(file, node, contextOf(type));
}

function contextOf(type: Draft, name = ''): LambdaContext {
  return {
    receiver: name === 'buildString' ? builtin('StringBuilder') : ['receiver', type],
    parameterAt: (position) => ['parameter', type, `${position}`],
    hasIt: !GIVES_NOTHING.has(name),
  };
}

function readLambdaLiteral(file: FileReader, node: SyntaxNode, context: LambdaContext): Draft {
  const { tree } = file;
  const list = tree.childOfType(node, 'lambda_parameters');
  const parameters = tree.children(list);
  const readBody = (): Draft | undefined => {
    const { frame } = file.scope;
    // The resolver needs only the number of parameters, since their types come from the context.
    const unnamed = list === NONE ? [draftDeclaration('parameter', '', Flag.Optional)] : [];
    if (frame)
      frame.declaration.parameters = [
        ...unnamed,
        ...parameters.map(() => draftDeclaration('parameter')),
      ];
    if (context.receiver) file.scope.receiver = throughAlias(context.receiver);
    parameters.forEach((each, position) =>
      bindVariables(file, each, context.parameterAt(position)),
    );
    if (list === NONE && context.hasIt) {
      holding(file.declare('variable', variableName('it'), { from: 0 }), context.parameterAt(0));
    }
    const statements = tree.children(node).filter((child) => child !== list);
    return statements.map((statement) => file.visit(statement)).at(-1);
  };
  return readLambda(file, { parameters: [], readBody });
}

/** A lambda's context leads back to its call, and only a declaration may close such a loop. */
function throughAlias(value: Draft): Draft {
  return declared(holding(draftDeclaration('alias'), value));
}

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const trailing = tree.childOfType(tree.childOfType(node, 'annotated_lambda'), 'lambda_literal');
  // In `f(x) { }` the grammar sees a call of the result of `f(x)`.
  const isContinued =
    trailing !== NONE &&
    tree.type(node + 1) === 'call_expression' &&
    tree.childOfType(node, 'value_arguments') === NONE;
  const head = isContinued ? node + 1 : node;
  const target = withoutPrefix(file, tree.firstChild(head));
  const isMethod = tree.type(target) === 'navigation_expression';
  const site = isMethod ? (tree.children(target).at(-1) ?? target) : target;
  const name = tree.type(site) === 'identifier' ? tree.text(site) : '';
  const receiver = isMethod ? file.visit(tree.firstChild(target)) : undefined;
  const list = tree.childOfType(head, 'value_arguments');
  const argumentNodes = tree.children(list);

  if (trailing !== NONE && argumentNodes.length === (name === 'with' ? 1 : 0)) {
    const isScoping = GIVES_THIS.has(name) || GIVES_IT.has(name);
    const subject = isScoping && (receiver ?? file.visitEach(list)[0] ?? currentThis(file));
    if (subject) return readScopeFunction(file, name, subject, trailing);
  }

  const callee = receiver
    ? calleeOn(file, receiver, site)
    : name
      ? functionNamed(file, site)
      : file.visit(target);
  const typeArguments = file.visitEach(tree.childOfType(head, 'type_arguments'));
  const call = file.call(generic(callee, typeArguments), [], site);
  // The arguments join the call one by one, since a lambda's context is the call itself.
  const operands: unknown[] = call;
  const expected = (): Draft => ['expected', call, `${call.length - 2}`];
  for (const argument of argumentNodes) {
    const value = readExpecting(file, tree.children(argument).at(-1) ?? NONE, expected());
    operands.push(namedAs(file, argument, value));
  }
  if (trailing !== NONE) {
    const lambda = readLambdaLiteral(file, trailing, contextOf(expected(), name));
    operands.push(['named', lambda, LAST_PARAMETER]);
  }
  return name === 'toString' ? builtin('String') : call;
}

/** The grammar reads `!f()` as a call of `!f`. */
function withoutPrefix({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  const isPrefixed = tree.type(node) === 'unary_expression' && !tree.isNamed(node + 1);
  return isPrefixed ? tree.child(node, 'argument') : node;
}

/** A method, an extension function, or a property that holds a function. */
function calleeOn(file: FileReader, receiver: Draft, site: SyntaxNode): Draft {
  const method = methodOf(file, receiver, site);
  return firstOf(present(method), optional(receiver, variableName(file.tree.text(site))), method);
}

function readScopeFunction(
  file: FileReader,
  name: string,
  subject: Draft,
  node: SyntaxNode,
): Draft {
  const givesThis = GIVES_THIS.has(name);
  const lambda = readLambdaLiteral(file, node, {
    receiver: givesThis ? subject : undefined,
    parameterAt: () => subject,
    hasIt: !givesThis,
  });
  return RETURNS_SUBJECT.has(name) ? subject : ['call', lambda];
}

function namedAs({ tree }: FileReader, argument: SyntaxNode, value: Draft): Draft {
  if (tree.childOfType(argument, '=') === NONE) return value;
  return ['named', value, variableName(tree.text(tree.firstChild(argument)))];
}
