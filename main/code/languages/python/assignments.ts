import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, type DeclarationKind } from '../../extraction/declaration';
import {
  addMember,
  builtin,
  draftDeclaration,
  itemAt,
  iterated,
  literalOf,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { bindName, redirectNames } from './bindings';
import { defineClassAttribute, defineInstanceAttribute } from './fields';
import { readType } from './types';

const TYPE_ALIAS_VALUE =
  /^(?:\w+\.)?(?:Union|Optional|Callable|Annotated|Type|Literal|[Ll]ist|[Dd]ict|[Tt]uple|[Ss]et|Mapping|Sequence|Iterable|Iterator|Awaitable)\[/;
const TYPE_VARIABLE = /^(?:\w+\.)?(?:TypeVar|ParamSpec)\(/;

export const assignmentVisitors: Visitors = {
  assignment: readAssignment,

  named_expression(file, node) {
    const value = file.visitField(node, 'value');
    assignTo(file, file.tree.child(node, 'name'), value, node);
    return value;
  },

  global_statement: (file, node) => redirectNames(file, node, 'global'),
  nonlocal_statement: (file, node) => redirectNames(file, node, 'nonlocal'),
};

/** Gives `value` to a name, to an attribute of `self`, or to each part of a pattern. */
export function assignTo(
  file: FileReader,
  target: SyntaxNode,
  value: Draft,
  after: SyntaxNode,
  flags = 0,
): void {
  const { tree } = file;
  switch (tree.type(target)) {
    case 'identifier': {
      const role = flags & Flag.Typed ? undefined : 'assignment';
      const variable = bindName(file, 'variable', tree.text(target), after, role);
      Object.assign(variable, { flags, values: [value] });
      if (file.scope.kind === 'classBody') defineClassAttribute(file, variable, after);
      return;
    }
    case 'attribute':
      return assignAttribute(file, target, value, after, flags);
    case 'as_pattern_target':
    case 'parenthesized_expression':
      return assignTo(file, tree.firstChild(target), value, after);
    case 'list_splat':
    case 'list_splat_pattern':
      return assignTo(file, tree.firstChild(target), builtin('list', value), after);
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
    case 'tuple':
    case 'list':
      return unpack(file, tree.children(target), value, after);
    default:
      file.visit(target);
  }
}

function unpack(file: FileReader, targets: SyntaxNode[], value: Draft, after: SyntaxNode): void {
  const star = targets.findIndex((target) => file.tree.type(target).startsWith('list_splat'));
  targets.forEach((target, position) => {
    const item = star !== -1 && position >= star ? iterated(value) : itemAt(value, position);
    assignTo(file, target, item, after);
  });
}

function assignAttribute(
  file: FileReader,
  target: SyntaxNode,
  value: Draft,
  statement: SyntaxNode,
  flags: number,
): void {
  const { tree, scope } = file;
  const object = tree.child(target, 'object');
  const isSelf = scope.receiver && scope.find(tree.text(object))?.values?.[0] === scope.receiver;
  // An assignment to a property runs its setter.
  file.visit(target);
  if (!isSelf || !scope.enclosingClass) return;
  const field = draftDeclaration('variable', file.fieldText(target, 'attribute'), flags);
  addMember(scope.enclosingClass, field).values = [value];
  defineInstanceAttribute(
    file,
    field,
    file.tree.type(statement) === 'assignment' ? statement : target,
  );
}

function readAssignment(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const left = tree.child(node, 'left');
  const isTopLevel = file.scope.kind === 'container' && tree.type(left) === 'identifier';
  if (isTopLevel) return readTopLevel(file, node, tree.text(left));

  const { value, flags } = readValue(file, node);
  assignTo(file, left, value, node, flags);
  return value;
}

function readValue(file: FileReader, node: SyntaxNode): { value: Draft; flags: number } {
  const right = file.tree.child(node, 'right');
  const assigned = right === NONE ? NOTHING : file.visit(right);
  const annotation = file.tree.child(node, 'type');
  const type = annotation === NONE ? UNKNOWN : readType(file, annotation);
  return type === UNKNOWN ? { value: assigned, flags: 0 } : { value: type, flags: Flag.Typed };
}

/** The names of a module are symbols. Assigning to one again does not make another. */
function readTopLevel(file: FileReader, node: SyntaxNode, name: string): Draft {
  const right = file.tree.child(node, 'right');
  const kind = kindOfAssignment(file, node, right);
  const earlier = file.scope.own(name);
  const isAnnotated = file.tree.child(node, 'type') !== NONE;
  const declaration = bindName(file, kind, name, node, isAnnotated ? undefined : 'assignment');

  if (earlier?.symbol !== undefined) declaration.symbol = earlier.symbol;
  else if (kind !== 'typeParameter' && !/^__\w+__$/.test(name)) {
    file.defineSymbol(declaration, { name, kind: symbolKindOf(file, declaration, right), node });
  }

  const read = (): Draft => {
    if (kind === 'type') return readType(file, right);
    if (kind === 'typeParameter') return boundOfTypeVariable(file, right);
    const { value, flags } = readValue(file, node);
    declaration.flags |= flags;
    return value;
  };
  // Only the statement that defines a symbol lies within its lines.
  const value = earlier?.symbol === undefined ? file.inSymbol(declaration, read) : read();
  declaration.values = [value];
  const lambda = literalOf(value);
  if (lambda?.kind === 'function' && lambda.name === '') lambda.symbol = declaration.symbol;
  return value;
}

function kindOfAssignment(file: FileReader, node: SyntaxNode, right: SyntaxNode): DeclarationKind {
  const start = file.tree.source.slice(file.tree.start(right), file.tree.start(right) + 40);
  if (right === NONE) return 'variable';
  if (TYPE_VARIABLE.test(start)) return 'typeParameter';
  const isAlias = file.fieldText(node, 'type').endsWith('TypeAlias');
  const isGeneric = file.tree.type(right) === 'subscript' && TYPE_ALIAS_VALUE.test(start);
  return isAlias || isGeneric ? 'type' : 'variable';
}

function symbolKindOf(
  file: FileReader,
  { kind, name }: DraftDeclaration,
  right: SyntaxNode,
): SymbolKind {
  if (kind === 'type') return 'type';
  if (file.tree.type(right) === 'lambda') return 'function';
  return name === name.toUpperCase() ? 'constant' : 'variable';
}

function boundOfTypeVariable(file: FileReader, call: SyntaxNode): Draft {
  const { tree } = file;
  const bound = tree
    .children(tree.child(call, 'arguments'))
    .find((argument) => file.fieldText(argument, 'name') === 'bound');
  return bound === undefined ? UNKNOWN : readType(file, tree.child(bound, 'value'));
}
