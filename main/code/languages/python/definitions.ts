import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { readReturn } from '../../extraction/common-visitors';
import { Flag } from '../../extraction/declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  instance,
  iterated,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { bindName } from './bindings';
import { bindParameters, readParameters } from './parameters';
import { readType, readTypeParts, valueOfType } from './types';

/** Decorators that are known to leave parameters and members as they are written. */
const PLAIN_DECORATOR =
  /(^|\.)((static|class|abstract)method|overload|override|final|(async)?contextmanager|(lru_)?cache|dataclass|total_ordering|runtime_checkable|atomic)$/;

export const definitionVisitors: Visitors = {
  function_definition: (file, node) => readFunction(file, node, node),
  class_definition: (file, node) => readClass(file, node, node),

  decorated_definition(file, node) {
    const definition = file.tree.child(node, 'definition');
    if (file.tree.type(definition) === 'class_definition') readClass(file, definition, node);
    else if (definition !== NONE) readFunction(file, definition, node);
  },

  lambda(file, node) {
    const lambda = draftDeclaration('function');
    const parameters = readParameters(file, file.tree.child(node, 'parameters'));
    file.inScope('function', () => {
      bindParameters(file, lambda, parameters);
      lambda.values = [file.visitField(node, 'body')];
    });
    return declared(lambda);
  },

  type_alias_statement(file, node) {
    const left = readTypeParts(file, file.tree.child(node, 'left'));
    const name = left.path[0] ?? '';
    const alias = file.declare('type', name);
    if (file.symbol === 0) file.defineSymbol(alias, { name, kind: 'type', node });
    file.inSymbol(alias, () =>
      file.inScope('block', () => {
        alias.typeParameters = left.items.map(({ path }) =>
          declared(file.declare('typeParameter', path[0] ?? '')),
        );
        alias.values = [readType(file, file.tree.child(node, 'right'))];
      }),
    );
  },

  return_statement: readReturn,
};

export function docstringOf(tree: SyntaxTree, body: SyntaxNode): string {
  const statement = tree.firstChild(body);
  const string = tree.type(statement) === 'string' ? statement : tree.firstChild(statement);
  if (tree.type(statement) !== 'expression_statement' && string !== statement) return '';
  return tree.type(string) === 'string'
    ? tree.text(tree.childOfType(string, 'string_content'))
    : '';
}

function readFunction(file: FileReader, node: SyntaxNode, outer: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'name');
  const body = tree.child(node, 'body');
  const owner = file.scope.kind === 'classBody' ? file.scope.declaration : undefined;
  const decorators = decoratorsOf(tree, outer);
  const has = (pattern: RegExp): boolean => decorators.some(({ name }) => pattern.test(name));

  const earlier = file.scope.own(name);
  const isAccessor = has(/\.(setter|deleter)$/);
  const isOverload = has(/\boverload$/);
  const followsOverload = earlier !== undefined && (earlier.flags & Flag.Overload) !== 0;
  // Callers see a property's getter, and an overloaded function's signatures.
  const isHidden = isAccessor || (followsOverload && !isOverload);
  const declaration = isHidden
    ? draftDeclaration('function', name)
    : isOverload
      ? file.declare('function', name)
      : bindName(file, 'function', name, tree.child(node, 'parameters'));
  if (isOverload) declaration.flags |= Flag.Overload;
  if (decorators.some(isRewriting)) declaration.flags |= Flag.Rewritten;
  if (has(/(property|\breify|\bdeclared_attr|\.getter)$/)) declaration.flags |= Flag.Getter;

  const kind = owner ? 'method' : 'function';
  const source = { name, kind, node, body, first: outer, doc: docstringOf(tree, body) } as const;
  file.defineSymbol(declaration, source, isAccessor || followsOverload);

  file.inSymbol(declaration, () => {
    for (const decorator of decorators) file.visit(decorator.node);
    inTypeScope(file, node, declaration, () => {
      const parameters = readParameters(file, tree.child(node, 'parameters'));
      const takesClass = has(/^class\w+$|classproperty$/) || /^__(new|init_subclass)__$/.test(name);
      const self: Draft | undefined = owner && !has(/^staticmethod$/) ? ['self', owner] : undefined;
      const annotated = readReturnType(file, node, declaration);
      file.inScope('function', () => {
        bindParameters(
          file,
          declaration,
          parameters,
          self && takesClass ? ['classOf', self] : self,
        );
        readBody(file, node, declaration, annotated, has(/contextmanager$/));
      });
    });
  });
}

function readReturnType(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
): Draft | undefined {
  const annotation = file.tree.child(node, 'return_type');
  if (annotation === NONE) return undefined;
  const type = readTypeParts(file, annotation);
  const [proven] = type.items;
  if (proven && /^Type(Guard|Is)$/.test(type.path.at(-1) ?? '')) {
    declaration.proves = [valueOfType(file, proven, annotation)];
  }
  declaration.flags |= Flag.Typed;
  return valueOfType(file, type, annotation);
}

function readBody(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  annotated: Draft | undefined,
  isContextManager: boolean,
): void {
  const frame = (file.scope.frame = { declaration, returned: [], yielded: [] });
  file.visitField(node, 'body');

  const isGenerator = frame.yielded.length > 0;
  const inferred = isGenerator
    ? builtin('Iterator', either(frame.yielded))
    : either(frame.returned);
  let result = annotated ?? inferred;
  if (isContextManager) result = builtin('ContextManager', iterated(result));
  else if (!isGenerator && file.tree.childOfType(node, 'async') !== NONE) {
    result = builtin('Awaitable', result);
  }
  declaration.values = [result];
}

function readClass(file: FileReader, node: SyntaxNode, outer: SyntaxNode): void {
  const { tree } = file;
  const name = file.fieldText(node, 'name');
  const body = tree.child(node, 'body');
  const superclasses = tree.child(node, 'superclasses');
  // Bound before the body ends, so that annotations inside can name it.
  const boundAfter = superclasses === NONE ? tree.child(node, 'name') : superclasses;
  const declaration = bindName(file, 'class', name, boundAfter);
  const hasMetaclass = /\bmetaclass\s*=(?!\s*(abc\.)?ABCMeta\b)/.test(tree.text(superclasses));
  if (hasMetaclass || decoratorsOf(tree, outer).some(isRewriting))
    declaration.flags |= Flag.Rewritten;
  const doc = docstringOf(tree, body);
  file.defineSymbol(declaration, { name, kind: 'class', node, body, first: outer, doc });

  file.inSymbol(declaration, () => {
    for (const decorator of decoratorsOf(tree, outer)) file.visit(decorator.node);
    inTypeScope(file, node, declaration, () => {
      declaration.bases = tree.children(superclasses).flatMap((base) => {
        return readBase(file, base, declaration);
      });
      const readMembers = (): void => {
        file.scope.enclosingClass = declaration;
        file.scope.frame = undefined;
        file.visit(body);
      };
      file.inScope('classBody', readMembers, declaration);
    });
  });
}

function readBase(file: FileReader, node: SyntaxNode, derived: DraftDeclaration): Draft[] {
  const { tree } = file;
  if (tree.type(node) === 'keyword_argument') {
    file.visit(node);
    return [];
  }
  const isGeneric = tree.type(node) === 'subscript';
  const head = isGeneric ? tree.child(node, 'value') : node;
  const isMarker = /^(\w+\.)?(object|Generic|Protocol|ABC)$/.test(tree.text(head));
  // `Generic[T, U]` fixes the order of the type parameters; otherwise the bases imply it.
  if (isGeneric && (isMarker || !derived.typeParameters)) {
    derived.typeParameters = tree
      .children(node, 'subscript')
      .filter((item) => tree.type(item) === 'identifier')
      .map((item) => file.lookUp(item));
  }
  if (isMarker && file.scope.find(tree.text(head))?.kind !== 'class') return [];
  const base = file.use('extends', file.visit(head), head);
  return [isGeneric ? readType(file, node) : instance(base)];
}

/** Declares the type parameters of `def first[T]` and `class Box[T]`, where there are any. */
function inTypeScope(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  read: () => void,
): void {
  const { tree } = file;
  const list = tree.child(node, 'type_parameters');
  if (list === NONE) return read();
  file.inScope('block', () => {
    declaration.typeParameters = tree.children(list).map((item) => {
      const parameter = file.declare('typeParameter', /\w+/.exec(tree.text(item))?.[0] ?? '');
      const [, bound] = tree.children(tree.childOfType(item, 'constrained_type'));
      if (bound !== undefined) parameter.values = [readType(file, bound)];
      return declared(parameter);
    });
    read();
  });
}

function isRewriting({ name }: { name: string }): boolean {
  return !PLAIN_DECORATOR.test(name);
}

function decoratorsOf(tree: SyntaxTree, outer: SyntaxNode): { node: SyntaxNode; name: string }[] {
  if (tree.type(outer) !== 'decorated_definition') return [];
  return tree
    .children(outer)
    .filter((child) => tree.type(child) === 'decorator')
    .map((node) => ({ node, name: /[\w.]+/.exec(tree.text(node))?.[0] ?? '' }));
}
