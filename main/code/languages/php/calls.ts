import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { spreadOf } from '../../extraction/common-visitors';
import {
  either,
  firstOf,
  instance,
  iterated,
  member,
  optional,
  present,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { words } from '../language';
import { globalNamed } from './namespaces';
import { classNamed } from './types';

const GIVES_ITEM = words('array_pop array_shift current end next reset');
const KEEPS_ITEMS = words(
  'array_filter array_reverse array_slice array_unique array_values iterator_to_array',
);
/** The framework helpers that give an instance of the class named in their first argument. */
const FETCHES = /^(app|get|getExtension|getService|make|resolve)$/;

export const callVisitors: Visitors = {
  member_call_expression: readMethodCall,
  nullsafe_member_call_expression: readMethodCall,
  scoped_call_expression: readMethodCall,
  variadic_unpacking: spreadOf,

  argument(file, node) {
    const value = file.visit(file.tree.children(node).at(-1) ?? NONE);
    const name = file.fieldText(node, 'name');
    return name ? ['named', value, `$${name}`] : value;
  },

  function_call_expression(file, node) {
    const { tree } = file;
    const target = tree.child(node, 'function');
    const name = isName(file, target) ? tree.text(target) : '';
    const callee = name ? globalNamed(file, 'function', name) : file.visit(target);
    return readCall(file, callee, node, target);
  },

  object_creation_expression(file, node) {
    const { tree } = file;
    const target = tree.firstChild(node);
    const holder = tree.type(target) === 'anonymous_class' ? target : node;
    const type = classAt(file, target);
    return file.call(type, file.visitEach(tree.childOfType(holder, 'arguments')), target, 'new');
  },
};

/** The left of `::` or the operand of `new`: a class by name, or any expression. */
export function classAt(file: FileReader, node: SyntaxNode): Draft {
  const isWritten = isName(file, node) || file.tree.type(node) === 'relative_scope';
  return isWritten ? classNamed(file, file.tree.text(node)) : file.visit(node);
}

/** Methods are declared in lower case. A miss keeps the spelling, to be matched as possible. */
export function methodOf(receiver: Draft, name: string): Draft {
  const folded = name.toLowerCase();
  return folded === name
    ? member(receiver, name)
    : firstOf(optional(receiver, folded), member(receiver, name));
}

function isName({ tree }: FileReader, node: SyntaxNode): boolean {
  return /^((qualified|relative)_)?name$/.test(tree.type(node));
}

function readMethodCall(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  const scope = tree.child(node, 'scope');
  const receiver = scope === NONE ? file.visitField(node, 'object') : classAt(file, scope);
  const name = tree.child(node, 'name');
  if (!isName(file, name)) file.visit(name);
  return readCall(
    file,
    isName(file, name) ? methodOf(receiver, tree.text(name)) : UNKNOWN,
    node,
    name,
  );
}

function readCall(file: FileReader, callee: Draft, node: SyntaxNode, site: SyntaxNode): Draft {
  const { tree } = file;
  const list = tree.child(node, 'arguments');
  if (tree.childOfType(list, 'variadic_placeholder') !== NONE)
    return file.use('references', callee, site);
  const args = file.visitEach(list);
  const call = file.call(callee, args, site);
  const name = tree.text(site).replace(/^\\/, '');
  const [first = UNKNOWN] = args;
  if (FETCHES.test(name) && tree.text(tree.firstChild(list)).endsWith('::class')) {
    return firstOf(present(call), instance(first));
  }
  if (tree.type(node) !== 'function_call_expression') return call;
  if (GIVES_ITEM.has(name)) return iterated(first);
  if (KEEPS_ITEMS.has(name)) return first;
  return name === 'array_merge' ? either(args) : call;
}
