import { NONE } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import { commentAbove, withoutCommentMarkers } from '../../extraction/doc-comments';
import { builtin, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { DESCRIBED_PACKAGES } from './builtins';
import { NAMED, packageKeyOf, packageNameKey } from './packages';

export const importVisitors: Visitors = {
  package_clause() {},

  import_spec(file, node) {
    const path = file.fieldText(node, 'path').slice(1, -1);
    const imported = file.use('imports', ['module', path], node);
    const described = DESCRIBED_PACKAGES.get(path);
    const value = described ? builtin(described) : imported;
    const given = file.fieldText(node, 'name');
    if (given === '_') return;
    if (given === '.') return open(file, value);

    // Go demands that an import be used, so where the usual name is not, the package has another.
    const name = given || usualNameOf(path);
    if (!given && !isQualifier(name, file.tree.source)) return open(file, ['module', NAMED + path]);
    Object.assign(file.declare('alias', name), { flags: Flag.Unexported, values: [value] });
  },
};

/** Makes the file's top-level names those of its package. */
export function joinPackage(file: FileReader): void {
  const { tree } = file;
  const clause = tree.childOfType(0, 'package_clause');
  const name = tree.text(tree.firstChild(clause));
  file.module.package = packageKeyOf(file.path, name);
  file.provides.push(packageNameKey(file.module.package, name));

  const comment = clause === NONE ? undefined : commentAbove(tree, clause);
  if (!comment) return;
  file.symbols.document(0, withoutCommentMarkers(tree.source.slice(comment.start, comment.end)));
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

function open({ module }: FileReader, container: Draft): void {
  (module.opens ??= []).push(container);
}

function usualNameOf(path: string): string {
  const last =
    path
      .replace(/[/.]v\d+$/, '')
      .split('/')
      .at(-1) ?? '';
  return last.replace(/^go-|[-.]go$/g, '').replace(/\W/g, '');
}

function isQualifier(name: string, source: string): boolean {
  return new RegExp(`(?<![\\w/-])${name}\\s*\\.`).test(source);
}
