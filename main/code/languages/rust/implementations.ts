import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { CONFORMED, Flag } from '../../extraction/declaration';
import { builtin, UNKNOWN, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { lastNameIn } from '../../extraction/shared';
import { DEREFERENCED, GLOBALS, PLAIN_TRAITS } from './builtins';
import { readFunction } from './functions';
import { declareItem, isPublic, memberOf, sourceOf } from './items';
import { lastSegmentOf } from './paths';
import { inGenericItem, readTypedValue } from './type-declarations';
import { readNamedType, readTypeParameters } from './types';

/** The prelude's types that stand for others, by the names that an `impl` may give those. */
const PRELUDE_NAMES: Record<string, string | undefined> = { str: 'String', array_type: 'Vec' };

export const implementationVisitors: Visitors = {
  trait_item(file, node) {
    const { tree } = file;
    const trait = declareItem(file, node, 'interface', 'trait');
    inGenericItem(file, node, trait, () => {
      file.scope.receiver = ['self', trait];
      trait.bases = tree
        .children(tree.child(node, 'bounds'))
        .filter((bound) => /type/.test(tree.type(bound)) && !PLAIN_TRAITS.has(tree.text(bound)))
        .map((bound) => readNamedType(file, bound, 'extends'));
      readAssociatedItems(file, node, trait, { exported: isPublic(tree, node) });
    });
  },

  impl_item(file, node) {
    const { tree } = file;
    const type = tree.child(node, 'type');
    const trait = tree.child(node, 'trait');
    const last = lastSegmentOf(tree, type);
    const qualifier = tree.text(last).replace(/\s+/g, '');
    const name = PRELUDE_NAMES[qualifier] ?? PRELUDE_NAMES[tree.type(last)] ?? qualifier;
    const hidden = Flag.Unexported | Flag.ExportOnly;
    const extension = memberOf(file.scope.container(), 'extension', name, hidden);

    file.inScope('block', () => {
      // As its members, they can be told what a receiver's type arguments are.
      for (const parameter of readTypeParameters(file, node)) {
        Object.assign(parameter, { owner: extension, flags: Flag.Unexported });
      }
      file.scope.receiver = file.visit(type);
      extension.values = [file.scope.receiver];
      extendBound(file, qualifier, extension);
      readAssociatedItems(file, node, extension, { qualifier, exported: trait !== NONE });
      if (trait === NONE || tree.childOfType(node, '!') !== NONE) return;
      conform(file, trait, extension);
      if (mayBeForeign(file, qualifier)) announceForeignMethods(file, trait, extension);
    });
  },
};

/** Says that the project gives a method of this name to types that may not be its own. */
export function foreignMethodKey(name: string): string {
  return `rust-foreign-method:${name}`;
}

/** `impl<T: Bound> Trait for T` adds to whatever implements the bound. */
function extendBound(file: FileReader, typeName: string, extension: DraftDeclaration): void {
  const parameter = file.scope.own(typeName);
  const [bound, other] = parameter?.values?.filter((each) => each[0] !== 'nothing') ?? [];
  const name = bound?.[0] === 'instance' && !other ? lastNameIn(bound) : undefined;
  if (bound && name) Object.assign(extension, { name, values: [bound] });
}

function conform(file: FileReader, node: SyntaxNode, extension: DraftDeclaration): void {
  const name = file.tree.text(lastSegmentOf(file.tree, node));
  const associated = (type: string): Draft[] =>
    extension.members?.find((each) => each.name === type)?.values ?? [];
  const trait = readNamedType(file, node, 'uses_type');
  if (name === 'Deref') memberOf(extension, 'variable', DEREFERENCED).values = associated('Target');
  const isDescribed =
    /^(Iterator|IntoIterator|Future)$/.test(name) && !file.scope.find(name)?.symbol;
  const described = builtin(name, ...associated('Item'), ...associated('Output'));
  extension.conforms = [isDescribed ? described : trait];
  memberOf(extension, 'variable', CONFORMED).values = extension.conforms;
  file.use('implements', ['conformance', file.scope.receiver ?? UNKNOWN, trait], node);
}

function mayBeForeign({ scope, tree }: FileReader, typeName: string): boolean {
  if (scope.find(typeName)?.kind === 'class') return false;
  const ownMention = `\\b(struct|enum|union)\\s+${typeName}\\b|\\buse (crate|self|super)::[^;]*\\b${typeName}\\b`;
  return !/^\w+$/.test(typeName) || !new RegExp(ownMention).test(tree.source);
}

function announceForeignMethods(
  file: FileReader,
  trait: SyntaxNode,
  extension: DraftDeclaration,
): void {
  const name = file.tree.text(lastSegmentOf(file.tree, trait));
  if (GLOBALS.has(name)) return;
  for (const each of [...(extension.members ?? []), ...(file.scope.find(name)?.members ?? [])]) {
    if (each.kind === 'function') file.provides.push(foreignMethodKey(each.name));
  }
}

function readAssociatedItems(
  file: FileReader,
  node: SyntaxNode,
  owner: DraftDeclaration,
  { qualifier, exported }: { qualifier?: string; exported: boolean },
): void {
  const { tree } = file;
  // A type may implement one generic trait several times, as it often does `From`.
  const flags = tree.child(node, 'trait') === NONE ? 0 : Flag.Overload;
  for (const item of tree.children(tree.child(node, 'body'))) {
    const type = tree.type(item);
    const define = (kind: 'function' | 'variable', symbolKind: 'method' | 'constant') => {
      const source = sourceOf(file, item, symbolKind);
      const defined = memberOf(owner, kind, source.name, flags);
      file.defineSymbol(defined, { ...source, qualifier, exported: exported || source.exported });
      return defined;
    };
    if (type.startsWith('function_')) readFunction(file, item, define('function', 'method'));
    else if (type === 'const_item') readTypedValue(file, item, define('variable', 'constant'));
    else if (type === 'type_item' || type === 'associated_type') {
      const alias = memberOf(owner, 'type', file.fieldText(item, 'name'));
      const field = type === 'type_item' ? 'type' : 'bounds';
      inGenericItem(file, item, alias, () => (alias.values = [file.visitField(item, field)]));
    } else file.visit(item);
  }
}
