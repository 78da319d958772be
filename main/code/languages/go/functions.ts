import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitor, Visitors } from '../../extraction/file-reader';
import { isExported } from './imports';
import { readParameters, readSignature, shapeOf } from './signatures';
import { methodSetKey } from './type-declarations';
import { bareNameOf, readTypeParameters, typeParameterName } from './types';

const anonymous: Visitor = (file, node) => {
  const declaration = draftDeclaration('function');
  readFunction(file, node, declaration);
  return declared(declaration);
};

export const functionVisitors: Visitors = {
  func_literal: anonymous,
  function_type: anonymous,

  function_declaration(file, node) {
    const name = file.fieldText(node, 'name');
    const isNameless = name === 'init' || name === '_';
    const declaration = isNameless ? draftDeclaration('function') : file.declare('function', name);
    const body = file.tree.child(node, 'body');
    file.defineSymbol(declaration, {
      name,
      kind: 'function',
      node,
      body,
      exported: isExported(name),
    });
    readFunction(file, node, declaration);
  },

  method_declaration(file, node) {
    const { tree } = file;
    const name = file.fieldText(node, 'name');
    const receiver = tree.child(node, 'receiver');
    const type = tree.child(tree.firstChild(receiver), 'type');
    const qualifier = bareNameOf(file, type);
    const named = file.lookUp(type, 'any', qualifier);
    const method = addMember(methodsOf(file, qualifier, named), draftDeclaration('function', name));
    const body = tree.child(node, 'body');
    file.defineSymbol(method, {
      name,
      kind: 'method',
      node,
      body,
      qualifier,
      exported: isExported(name),
    });

    readFunction(file, node, method, () => {
      bindTypeParameters(file, type, named);
      readParameters(file, receiver);
      method.signature = shapeOf(file, node);
    });
  },
};

/** A Go closure sees only the names above it, so its scope is that of a block. */
function readFunction(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  readReceiver?: () => void,
): void {
  const read = (): void => {
    readReceiver?.();
    declaration.typeParameters = readTypeParameters(file, node);
    const results = readSignature(file, node, declaration);
    file.scope.frame = { declaration, returned: [], yielded: [], results };
    const body = file.tree.child(node, 'body');
    if (body !== NONE) file.visitChildren(body);
  };
  file.inSymbol(declaration, () => file.inScope('block', read));
}

/** What holds the methods that this file gives to one type of its package. */
function methodsOf(file: FileReader, typeName: string, type: Draft): DraftDeclaration {
  const key = methodSetKey(file, typeName);
  const known = file.module.members?.findLast((each) => each.package === key);
  if (known?.kind === 'extension') return known;
  const extension = draftDeclaration('extension', typeName, Flag.Unexported | Flag.ExportOnly);
  extension.package = key;
  extension.values = [instance(type)];
  return addMember(file.module, extension);
}

/** In `func (l *List[E])`, `E` is this method's name for the first parameter of `List`. */
function bindTypeParameters(file: FileReader, receiver: SyntaxNode, type: Draft): void {
  const { tree } = file;
  const pointee = tree.type(receiver) === 'pointer_type' ? tree.firstChild(receiver) : receiver;
  tree.children(tree.child(pointee, 'type_arguments')).forEach((name, position) => {
    file.declare('alias', tree.text(name)).values = [member(type, typeParameterName(position))];
  });
}
