import { type SyntaxNode } from '../../../../native/syntax-tree';
import { commentAbove } from '../../extraction/doc-comments';
import {
  builtin,
  declared,
  either,
  instance,
  NOTHING,
  present,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { parseWrittenType, type TypeSyntax } from '../../extraction/written-types';
import { words } from '../language';
import { globalNamed } from './namespaces';

const SCALARS = words('bool boolean double false float int integer never null string true void');
const OPAQUE = words('callable closure mixed object resource');
const COLLECTIONS = words('array arrayiterator generator iterable iterator list traversable');
/** A type in a docblock ends at the first space outside its brackets. */
const DOC_TYPE = String.raw`((?:[^\s<]|<[^$\n]*>)+)`;

export const parentClasses = new WeakMap<DraftDeclaration, Draft>();

/** A value of the type declared in a field of `node`, or of the documented one where that says more. */
export function readType(
  file: FileReader,
  node: SyntaxNode,
  field: string,
  documented?: string,
): Draft | undefined {
  const written = file.tree.text(file.tree.child(node, field));
  const isVague = /^\??(array|iterable|mixed|object|\\?(Generator|Iterator|Traversable)|)$/i.test(
    written,
  );
  const text = isVague ? (documented ?? written) : written;
  if (text === '') return undefined;
  const plain = text
    .replace(/([\w\\]+)\[\]/g, 'array<$1>')
    .replace(/non-empty-/g, '')
    .replaceAll('&', '|')
    .replaceAll('\\', '.')
    .replace(/(?<![\w.])\.(?=\w)/g, '$.');
  return valueOf(file, parseWrittenType(plain), node, !isVague);
}

/** A class by its name, or one of the words that stand for a class. */
export function classNamed(file: FileReader, name: string): Draft {
  const type = file.scope.enclosingClass;
  switch (name.toLowerCase()) {
    case 'self':
      return type ? declared(type) : UNKNOWN;
    case 'static':
    case '$this':
      return type ? ['classOf', ['self', type]] : UNKNOWN;
    case 'parent':
      return (type && parentClasses.get(type)) ?? UNKNOWN;
    default:
      return globalNamed(file, 'class', name);
  }
}

export function docOf({ tree }: FileReader, node: SyntaxNode): string {
  const comment = commentAbove(tree, node);
  return comment ? tree.source.slice(comment.start, comment.end) : '';
}

/** The type that a docblock gives after a tag, for this variable if one is named. */
export function taggedType(doc: string, tag: string, variable?: string): string | undefined {
  if (!doc.includes('@')) return undefined;
  const matches = [
    ...doc.matchAll(new RegExp(String.raw`@${tag}\s+${DOC_TYPE}(?:[ \t]+[.&]*(\$\w+))?`, 'g')),
  ];
  return matches.find(([, , name]) => !variable || (name ?? variable) === variable)?.[1];
}

function valueOf(file: FileReader, type: TypeSyntax, site: SyntaxNode, isChecked: boolean): Draft {
  const name = type.path.join('\\').replace(/^\$\\/, '\\');
  const word = name.replace(/^\\/, '').toLowerCase();
  const items = type.items.map((item) => valueOf(file, item, site, isChecked));
  if (name === 'Union') return either(items);
  if (SCALARS.has(word)) return NOTHING;
  if (word === '' || OPAQUE.has(word)) return UNKNOWN;
  if (COLLECTIONS.has(word))
    return builtin('Array', items[Math.min(items.length, 2) - 1] ?? UNKNOWN);
  const named = classNamed(file, name);
  if (named[0] === 'classOf') return named[1] as Draft;
  // Nothing checks a docblock, so a class that the project lacks may be a template or a typo.
  const value = instance(file.use('uses_type', named, site));
  return isChecked ? value : ['first', present(value), UNKNOWN];
}
