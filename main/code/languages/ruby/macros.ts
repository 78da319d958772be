import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, hasFlag, PREPENDED } from '../../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  member,
  optional,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { Scope } from '../../extraction/scope';
import { bodyOf, selfIn } from './context';
import { addMethod, aliasMethod } from './methods';
import { fieldName } from './variables';

/** The calls that take the names of methods to run later, as those of Rails do. */
const CALLBACKS = /^((before|after|around)_\w+|validates?|helper_method|rescue_from)$/;

/** Reads a call that shapes the class around it. False if it is an ordinary call. */
export function readClassMacro(file: FileReader, name: string, list: SyntaxNode): boolean {
  const type = file.scope.enclosingClass;
  if (!type || file.scope.frame) return false;
  const args = file.tree.children(list);
  const names = args.map((argument) => symbolName(file, argument));
  switch (name) {
    case 'include':
    case 'prepend':
    case 'extend':
      for (const argument of args.toReversed()) mixIn(file, type, name, argument);
      return true;
    case 'module_function':
      (type.spreads ??= []).push(instance(declared(type)));
      file.visitEach(list);
      return true;
    case 'private':
    case 'protected':
    case 'public':
      if (list === NONE) bodyOf(file).isPrivate = name === 'private';
      file.visitEach(list);
      return true;
    case 'attr_reader':
    case 'attr_writer':
    case 'attr_accessor':
      for (const argument of args) defineAttribute(file, type, name, argument);
      return true;
    case 'alias_method':
      if (names[0] && names[1]) aliasMethod(file, names[0], names[1]);
      return true;
  }
  if (!CALLBACKS.test(name)) return false;
  for (const callback of name === 'validates' ? [] : names) {
    if (callback) file.use('references', optional(selfIn(type, false), callback), list);
  }
  for (const option of args) {
    const isCondition = /^(if|unless|with)$/.test(file.fieldText(option, 'key'));
    const method = isCondition && symbolName(file, file.tree.child(option, 'value'));
    if (method) file.use('references', optional(selfIn(type, false), method), option);
  }
  return false;
}

export function symbolName({ tree }: FileReader, node: SyntaxNode): string | undefined {
  return tree.type(node) === 'simple_symbol' ? tree.text(node).slice(1) : undefined;
}

function mixIn(file: FileReader, type: DraftDeclaration, how: string, node: SyntaxNode): void {
  const isSelf = file.tree.type(node) === 'self';
  const mixin: Draft = instance(isSelf ? declared(type) : readMixin(file, type, node));
  // The one mixed in last is searched first.
  if (how === 'extend' || bodyOf(file).isSingleton) type.spreads?.splice(1, 0, mixin);
  else if (how === 'include') type.bases = [mixin, ...(type.bases ?? [])];
  else addMember(type, draftDeclaration('variable', PREPENDED)).values = [mixin];
}

/** Looks past the class's ancestors, since they depend on the answer. */
function readMixin(file: FileReader, type: DraftDeclaration, node: SyntaxNode): Draft {
  if (!/^(constant|scope_resolution)$/.test(file.tree.type(node))) return file.visit(node);
  const { scope } = file;
  const { namespace } = bodyOf(file);
  namespace.outer = type.outer;
  file.scope = new Scope('container', undefined, namespace);
  const mixin = file.use('implements', file.visit(node), node);
  file.scope = scope;
  return mixin;
}

function defineAttribute(
  file: FileReader,
  type: DraftDeclaration,
  macro: string,
  node: SyntaxNode,
): void {
  const name = symbolName(file, node);
  if (name === undefined) return;
  const first = addMethod(file, macro === 'attr_writer' ? `${name}=` : name);
  const isStatic = hasFlag(first, Flag.Static);
  const self = selfIn(type, isStatic);
  first.values = [member(self, fieldName(`@${name}`, self))];
  file.defineSymbol(first, {
    name: first.name,
    kind: 'method',
    node: file.tree.parent(file.tree.parent(node)),
    overload: isStatic ? '(self)' : undefined,
    exported: !bodyOf(file).isPrivate,
  });
  // Reading and writing one attribute are uses of one symbol.
  if (macro === 'attr_accessor') addMethod(file, `${name}=`).symbol = first.symbol;
}
