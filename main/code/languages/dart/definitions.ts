import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readFunction, type Parameter } from '../../extraction/classes/functions';
import {
  addGenerated,
  defineType,
  isExported,
  readTypeBody,
  withTypeParameters,
} from '../../extraction/classes/types';
import { declareVariable, defineField, variableName } from '../../extraction/classes/variables';
import { CONSTRUCTOR, Flag } from '../../extraction/declaration';
import {
  addMember,
  builtin,
  declared,
  draftDeclaration,
  instance,
  member,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectType } from '../../extraction/expectations';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { lastNameIn } from '../../extraction/shared';
import type { SymbolKind } from '../../model';
import { previous, typeBefore, typeParametersOf, typesIn } from './types';

export const definitionVisitors: Visitors = {
  class_definition: typeOfKind('class'),
  mixin_declaration: typeOfKind('trait'),
  enum_declaration: typeOfKind('enum'),
  extension_type_declaration: typeOfKind('class'),
  function_declaration: readMember,
  method_declaration: readMember,
  lambda_expression: readMember,
  getter_declaration: readMember,
  setter_declaration: readMember,
  static_final_declaration_list: readVariables,
  initialized_identifier_list: readVariables,

  declaration: (file, node) =>
    signatureIn(file, node) === NONE ? file.visitChildren(node) : readMember(file, node),

  initialized_variable_definition(file, node) {
    const name = file.tree.child(node, 'name');
    const type = typeBefore(file, name)?.read();
    declareVariable(file, name, type, expected(file.visitField(node, 'value'), type));
    for (const other of file.tree.children(node)) {
      if (file.tree.type(other) !== 'initialized_identifier') continue;
      declareVariable(file, other + 1, type, file.visit(file.tree.children(other)[1] ?? NONE));
    }
  },

  enum_constant(file, node) {
    const type = file.scope.enclosingClass;
    const constant = declareVariable(
      file,
      file.tree.child(node, 'name'),
      type && instance(declared(type)),
    );
    defineField(file, constant, { kind: 'enum_member', node });
    file.visit(file.tree.childOfType(node, 'argument_part'));
  },

  type_alias(file, node) {
    const { tree } = file;
    const name = tree.text(tree.childOfType(node, 'type_identifier'));
    if (tree.childOfType(node, '=') === NONE) return;
    const alias = file.declare('type', name);
    file.defineSymbol(alias, { name, kind: 'type', node, exported: isPublic(name) });
    withTypeParameters(file, alias, typeParametersOf(file, node), () => {
      alias.values = [typeBefore(file, tree.childOfType(node, ';'))?.read() ?? UNKNOWN];
    });
  },

  extension_declaration(file, node) {
    const body = file.tree.child(node, 'body');
    const extension = addMember(
      file.module,
      draftDeclaration('extension', '', Flag.Unexported | Flag.ExportOnly),
    );
    withTypeParameters(file, extension, typeParametersOf(file, node), () => {
      const type = typeBefore(file, body)?.read() ?? UNKNOWN;
      Object.assign(extension, { name: lastNameIn(type) ?? '', values: [type] });
      file.inScope(
        'container',
        () => {
          file.scope.receiver = type;
          file.visit(body);
        },
        extension,
      );
    });
    for (const { name } of extension.members ?? [])
      file.provides.push(extensionMemberKey(name.replace(/^\$/, '')));
  },
};

/** Says that the project adds a member of this name to a type, which may be a library's. */
export function extensionMemberKey(name: string): string {
  return `dart-extension:${name}`;
}

export function parametersIn(file: FileReader, list: SyntaxNode): Parameter[] {
  const { tree } = file;
  return tree.children(list).flatMap((node): Parameter[] => {
    if (tree.type(node) === 'optional_formal_parameters') return parametersIn(file, node);
    if (tree.type(node) !== 'formal_parameter') return [];
    const field = tree
      .children(node)
      .find((each) => /^(constructor_param|super_formal_parameter)$/.test(tree.type(each)));
    const name = tree.childOfType(field ?? node, 'identifier');
    const self = file.scope.receiver;
    if (field === undefined || !self)
      return [{ name: tree.text(name), type: typeBefore(file, name) }];
    // `this.size` sets the field, and has its type.
    const read = (): Draft => file.use('writes', member(self, variableName(tree.text(name))), name);
    return [{ name: tree.text(name), type: { spelling: '', read } }];
  });
}

/** Returns the value of a body that is one expression. */
export function readBody(file: FileReader, body: SyntaxNode): Draft | undefined {
  const value = file.visitEach(body).at(-1);
  return file.tree.childOfType(body, 'block') === NONE ? value : undefined;
}

function typeOfKind(kind: SymbolKind): Visitor {
  return (file, node) => {
    const { tree } = file;
    const name = tree.text(tree.childOfType(node, 'identifier'));
    const body = tree.children(node).find((each) => tree.type(each).endsWith('_body')) ?? NONE;
    if (name === '') return;
    const annotation = tree.children(node).findLast((each) => tree.type(each) === 'annotation');
    const signatureStart = annotation === undefined ? undefined : tree.end(annotation);
    const type = defineType(file, {
      name,
      kind,
      node,
      body,
      signatureStart,
      exported: isPublic(name),
    });
    const superclass = tree.childOfType(node, 'superclass');
    readTypeBody(file, type, {
      typeParameters: typeParametersOf(file, node),
      // The last mixin is searched first.
      readBases: () => [
        ...[node, superclass]
          .flatMap((holder) => typesIn(file, tree.childOfType(holder, 'mixins'), 'extends'))
          .reverse(),
        ...typesIn(file, kind === 'trait' ? node : superclass, 'extends'),
        ...typesIn(file, tree.childOfType(node, 'interfaces'), 'implements'),
      ],
      readMembers() {
        file.visit(body);
        if (kind === 'enum')
          addGenerated(
            type,
            variableName('values'),
            builtin('List', instance(declared(type))),
          ).flags = Flag.Getter;
      },
    });
  };
}

function signatureIn({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  const find = (holder: SyntaxNode): SyntaxNode =>
    tree.children(holder).find((each) => tree.type(each).endsWith('_signature')) ?? NONE;
  const outer = find(node);
  return tree.type(outer) === 'method_signature' ? find(outer) : outer;
}

/** A function, method, getter, setter, operator or constructor, with or without a body. */
function readMember(file: FileReader, node: SyntaxNode): void {
  const { tree, scope } = file;
  const signature = signatureIn(file, node);
  const form = tree.type(signature);
  const list = tree.childOfType(signature, 'formal_parameter_list');
  const names = tree
    .children(signature)
    .filter(
      (each) =>
        /^(identifier|binary_operator)$/.test(tree.type(each)) && (list === NONE || each < list),
    );
  const nameNode = names.at(-1) ?? previous(tree, list);
  const written = tree.text(nameNode);
  const name = form === 'operator_signature' ? `operator ${written}` : written;
  const isConstructor = form.includes('constructor');
  const isAccessor = form === 'getter_signature' || form === 'setter_signature';
  const key = isAccessor
    ? variableName(name)
    : isConstructor && names.length === 1
      ? CONSTRUCTOR
      : name;

  // Reading a property means its getter, so a setter shows only when it is alone.
  const isHidden = form === 'setter_signature' && scope.own(key) !== undefined;
  const declaration = isHidden ? draftDeclaration('function', key) : file.declare('function', key);
  if (isAccessor) declaration.flags |= Flag.Getter;
  if (isConstructor ? key !== CONSTRUCTOR : /^(external )?static\b/.test(tree.text(node)))
    declaration.flags |= Flag.Static;
  const owner = scope.declaration;
  const body = tree.childOfType(node, 'function_body');
  const source = {
    name,
    kind: owner && owner.kind !== 'module' ? 'method' : 'function',
    node,
    body,
    first: firstAnnotationOf(file, node),
    qualifier: owner?.kind === 'extension' ? owner.name : undefined,
    exported: isExported(file, isPublic(name)),
  } as const;
  file.defineSymbol(declaration, source, isAccessor);

  const own = scope.enclosingClass;
  const built =
    isConstructor && own ? { spelling: '', read: () => instance(declared(own)) } : undefined;
  const result = built ?? typeBefore(file, nameNode);
  readFunction(file, declaration, {
    typeParameters: typeParametersOf(file, signature),
    parameters: parametersIn(file, list),
    result,
    readBody() {
      for (const holder of new Set([node, tree.parent(signature)])) {
        for (const part of ['initializers', 'redirection'])
          file.visit(tree.childOfType(holder, part));
      }
      if (form.startsWith('redirecting')) typesIn(file, signature);
      return readBody(file, body);
    },
  });
}

function firstAnnotationOf({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  let first = node;
  while (tree.type(previous(tree, first)) === 'annotation') first = previous(tree, first);
  return first;
}

function readVariables(file: FileReader, list: SyntaxNode): void {
  const { tree } = file;
  const written = typeBefore(file, list);
  for (const node of tree.children(list)) {
    const [nameNode = NONE, value = NONE] = tree.children(node);
    const name = tree.text(nameNode);
    const variable = declareVariable(file, nameNode, undefined);
    const isConstant = tree.type(list).startsWith('static_final');
    if (file.scope.declaration?.kind !== 'module')
      defineField(file, variable, { node: tree.parent(list), exported: isPublic(name) });
    else
      file.defineSymbol(variable, {
        name,
        kind: isConstant ? 'constant' : 'variable',
        node,
        body: value,
        exported: isPublic(name),
      });
    file.inSymbol(variable, () => {
      const type = written?.read();
      const initial = expected(file.visit(value), type);
      if (type) variable.flags |= Flag.Typed;
      variable.values = [type ?? initial];
    });
  }
}

function expected(value: Draft, type: Draft | undefined): Draft {
  if (type) expectType(value, type);
  return value;
}

function isPublic(name: string): boolean {
  return !name.startsWith('_');
}
