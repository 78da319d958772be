import type { SyntaxNode } from '../../../../native/syntax-tree';
import { declareImport, extensionName, openInScope, Packages } from '../packages';
import { variableName } from '../../extraction/classes/variables';
import { firstOf, member, optional, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';

export const packages = new Packages('jvm');

export function importAll(file: FileReader, path: string[], site: SyntaxNode): void {
  openInScope(file, file.use('imports', containerAt(path), site));
}

/** Imports all that has this name: a type, or else methods, a field and extension functions. */
export function importName(
  file: FileReader,
  path: string[],
  site: SyntaxNode,
  alias = path.at(-1) ?? '',
): void {
  const name = path.at(-1) ?? '';
  const container = containerAt(path.slice(0, -1));
  const isType = /^\p{Lu}.*\p{Ll}/u.test(name);
  const spellings = isType ? [variableName] : [variableName, extensionName];
  for (const spell of spellings) {
    const target = member(container, spell(name));
    declareImport(file, spell(alias), file.use('imports', target, site));
  }
  declareImport(file, alias, file.use('imports', qualifiedName(path), site));
}

/** What a name that begins with its package stands for. */
export function qualifiedName(path: string[]): Draft {
  const name = path.at(-1) ?? '';
  const container = containerAt(path.slice(0, -1));
  if (/^(javax?|kotlin)$/.test(path[0] ?? '')) {
    return firstOf(optional(container, name), ['builtin', name]);
  }
  return member(container, name);
}

/** A dotted type name, which begins with a package if it begins in lower case. */
export function typeNamed(file: FileReader, path: string[], site: SyntaxNode): Draft {
  const [first = '', ...rest] = path;
  if (rest.length > 0 && /^\p{Ll}/u.test(first)) return qualifiedName(path);
  return rest.reduce(member, file.lookUp(site, 'type', first));
}

/** The package ends at the first capital. The resolver still finds packages beyond it. */
function containerAt(path: string[]): Draft {
  const firstType = path.findIndex((name) => /^\p{Lu}/u.test(name));
  const length = firstType === -1 ? path.length : firstType;
  if (length === path.length) return ['module', path.join('.')];
  return path.slice(length + 1).reduce(member, qualifiedName(path.slice(0, length + 1)));
}
