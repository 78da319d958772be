import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  declared,
  draftDeclaration,
  firstOf,
  member,
  NOTHING,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { expectArguments } from '../../extraction/expectations';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { KERNEL_METHODS, OBJECT_METHODS } from './builtins';
import { TOP_LEVEL } from './constants';
import { beginBody, bodyOf } from './context';
import { readClassMacro, symbolName } from './macros';
import { localMethodName } from './methods';
import { readRequire } from './requires';
import { scopeOfLocal } from './variables';

const OUTSIDE: Draft = ['builtin', 'Kernel'];

export const callVisitors: Visitors = {
  call: readCall,
  super: (file, node) => file.call(inheritedMethod(file), [], node),

  // A name that no assignment has made a variable is a call.
  identifier(file, node) {
    const name = file.tree.text(node);
    if (scopeOfLocal(file, name)) return file.lookUp(node);
    return readClassMacro(file, name, NONE) ? NOTHING : send(file, undefined, node, []);
  },

  // `&:name` is a block that calls `name` on its parameter.
  block_argument(file, node) {
    const value = file.tree.firstChild(node);
    const name = symbolName(file, value);
    if (name === undefined) return file.visit(value);
    const item = draftDeclaration('parameter');
    const block = draftDeclaration('function');
    block.parameters = [item];
    block.values = [file.call(methodOf(declared(item), name), [], value)];
    return declared(block);
  },
};

function readCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const receiverNode = tree.child(node, 'receiver');
  const method = tree.child(node, 'method');
  const list = tree.child(node, 'arguments');
  const name = tree.text(method);
  if (receiverNode === NONE) {
    if (readClassMacro(file, name, list)) return NOTHING;
    if (name === 'class_methods') return readClassMethods(file, tree.child(node, 'block'));
    if (/^(require(_relative)?|load|autoload)$/.test(name)) {
      readRequire(file, name, tree.children(list).at(-1) ?? NONE);
    }
  }
  const receiver = receiverNode === NONE ? undefined : file.visit(receiverNode);
  const args = file.visitEach(list);
  const block = tree.child(node, 'block');
  if (block !== NONE) args.push(file.visit(block));
  if (tree.type(method) === 'super') return file.call(inheritedMethod(file), args, method);
  if (method === NONE) return file.call(receiver ?? UNKNOWN, args, node);

  const named = symbolName(file, tree.firstChild(list));
  const target = (): Draft => methodOf(receiver ?? file.scope.receiver ?? UNKNOWN, named ?? '');
  if (named && name === 'method') return file.use('references', target(), method);
  if (named && /^(public_|__)?send(__)?$/.test(name)) file.use('references', target(), method);
  return expectArguments(send(file, receiver, method, args), args);
}

/** A concern's block of methods for the class that includes it. */
function readClassMethods(file: FileReader, block: SyntaxNode): Draft {
  file.inScope('function', () => {
    beginBody(file, { namespace: bodyOf(file).namespace, isSingleton: true });
    file.visitField(block, 'body');
  });
  return NOTHING;
}

function send(
  file: FileReader,
  receiver: Draft | undefined,
  site: SyntaxNode,
  args: Draft[],
): Draft {
  const name = file.tree.text(site);
  const self = file.scope.receiver;
  const object = receiver ?? self;
  if (name === 'class' && object) return ['classOf', object];
  if (name === 'new' && object) return file.call(object, args, site, 'new');
  if (receiver) {
    const call = file.call(methodOf(receiver, name), args, site);
    return /^(dup|clone|freeze|tap|itself)$/.test(name) ? receiver : call;
  }
  if (/^(raise|fail)$/.test(name)) return NOTHING;

  const topLevel: Draft = ['module', TOP_LEVEL];
  const own = self ? [optional(self, name)] : [];
  const readBlock = file.scope.find(localMethodName(name));
  const isStandard = KERNEL_METHODS.has(name) || OBJECT_METHODS.has(name);
  const last = isStandard ? member(OUTSIDE, name) : member(self ?? UNKNOWN, name);
  const callee = readBlock ? declared(readBlock) : firstOf(...own, optional(topLevel, name), last);
  return file.call(callee, args, site);
}

/** Every object has some methods that no class of the project need define. */
function methodOf(receiver: Draft, name: string): Draft {
  if (!OBJECT_METHODS.has(name)) return member(receiver, name);
  return firstOf(optional(receiver, name), member(OUTSIDE, name));
}

function inheritedMethod({ scope }: FileReader): Draft {
  const method = scope.frame?.declaration;
  if (!method || !scope.enclosingClass) return UNKNOWN;
  const above: Draft = ['super', scope.enclosingClass];
  return member(hasFlag(method, Flag.Static) ? ['classOf', above] : above, method.name);
}
