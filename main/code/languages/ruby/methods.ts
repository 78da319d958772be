import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readReturn } from '../../extraction/common-visitors';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  builtin,
  declared,
  draftDeclaration,
  either,
  itemAt,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { bodyOf, selfIn } from './context';
import { assign } from './variables';

export const methodVisitors: Visitors = {
  method: readMethod,
  singleton_method: readMethod,
  block: readBlock,
  do_block: readBlock,
  lambda: readBlock,
  return: (file, node) => readReturn(file, file.tree.firstChild(node)),
  undef() {},

  alias(file, node) {
    aliasMethod(file, file.fieldText(node, 'name'), file.fieldText(node, 'alias'));
  },
};

/** Adds a method to the class being read, or outside any to the top level. */
export function addMethod(file: FileReader, name: string, isStatic = false): DraftDeclaration {
  const flags = isStatic || bodyOf(file).isSingleton ? Flag.Static : 0;
  const method = draftDeclaration('function', name, flags);
  // A block outside any class, such as a test's, runs on an object that nothing names.
  const isInBlock = file.scope.kind === 'block' && !file.scope.enclosingClass;
  if (isInBlock) file.scope.bind(localMethodName(name), { declaration: method });
  else addMember(file.scope.enclosingClass ?? file.module, method);
  return method;
}

/** What a method that is defined in a block is bound as. Variables have their own names. */
export function localMethodName(name: string): string {
  return `${name}()`;
}

export function aliasMethod(file: FileReader, name: string, original: string): void {
  const type = file.scope.enclosingClass;
  if (!type) return;
  const alias = addMethod(file, name.replace(/^:/, ''));
  alias.kind = 'alias';
  alias.values = [member(selfIn(type, hasFlag(alias, Flag.Static)), original.replace(/^:/, ''))];
}

function readMethod(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const type = file.scope.enclosingClass;
  const name = file.fieldText(node, 'name');
  const object = file.fieldText(node, 'object');
  const isOwn = object === '' || object === 'self' || object === type?.name;
  const method = isOwn ? addMethod(file, name, object !== '') : draftDeclaration('function', name);
  const isStatic = hasFlag(method, Flag.Static);
  const modifier = file.fieldText(tree.parent(tree.parent(node)), 'method');
  const isPrivate = modifier.startsWith('private') || (!object && bodyOf(file).isPrivate);
  const body = tree.child(node, 'body');
  file.defineSymbol(method, {
    name,
    kind: type ? 'method' : 'function',
    node,
    body: body === NONE ? tree.childOfType(node, 'end') : body,
    qualifier: isOwn ? undefined : object,
    // A class and its instances may each have a method of one name.
    overload: isStatic ? '(self)' : undefined,
    exported: !isPrivate && method.owner !== undefined,
  });

  file.inSymbol(method, () =>
    file.inScope('function', () => {
      const frame = (file.scope.frame = { declaration: method, returned: [], yielded: [] });
      file.scope.receiver = isOwn ? type && selfIn(type, isStatic) : UNKNOWN;
      method.parameters = readParameters(file, tree.child(node, 'parameters'));
      const last = file.visit(body);
      method.values = [either([...frame.returned, last])];
    }),
  );
}

function readBlock(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const block = draftDeclaration('function');
  const body = tree.child(node, 'body');
  file.inScope('block', () => {
    const { enclosingClass, frame } = file.scope;
    // A block in a class's body, such as a callback's, usually runs later on an instance.
    if (enclosingClass && !frame) {
      file.scope.receiver = either([selfIn(enclosingClass, false), selfIn(enclosingClass, true)]);
    }
    block.parameters = readParameters(file, tree.child(node, 'parameters'));
    if (block.parameters.length === 0 && /\b(_1|it)\./.test(tree.text(body).slice(0, 200))) {
      const implicit = file.declare('parameter', '_1', { from: 0 });
      if (!/\bit\s*["'{(d]/.test(tree.text(body))) file.scope.bind('it', { declaration: implicit });
      block.parameters = [implicit];
    }
    const content = tree.type(node) === 'lambda' ? tree.child(body, 'body') : body;
    file.inBranch(node, () => (block.values = [file.visit(content)]));
  });
  return declared(block);
}

function readParameters(file: FileReader, list: SyntaxNode): DraftDeclaration[] {
  const { tree } = file;
  return tree.children(list).map((node) => {
    const type = tree.type(node);
    const name = type === 'identifier' ? tree.text(node) : file.fieldText(node, 'name');
    const parameter = file.declare('parameter', name, { from: 0 });
    const fallback = tree.child(node, 'value');
    if (fallback !== NONE) parameter.values = [file.visit(fallback)];
    if (type.endsWith('splat_parameter')) {
      parameter.flags = Flag.Rest | Flag.Typed;
      parameter.values = [builtin(type === 'splat_parameter' ? 'Array' : 'Hash')];
    } else if (type === 'destructured_parameter') {
      tree.children(node).forEach((item, position) => {
        assign(file, item, itemAt(declared(parameter), position), node);
      });
    }
    return parameter;
  });
}
