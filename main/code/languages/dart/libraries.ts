import { type SyntaxNode } from '../../../../native/syntax-tree';
import { variableName } from '../../extraction/classes/variables';
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  addValue,
  draftDeclaration,
  optional,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { ManifestLanguage, ModuleTarget, Project } from '../language';
import { declareImport, openInScope } from '../packages';
import { folderOf, joinPath, nearestTo } from '../paths';

const PACKAGE_KEY = 'dart-package:';
/** What a library imports, which its parts see too. */
const IMPORTED = '[imported]';

export const libraryVisitors: Visitors = {
  library_name() {},

  import_specification(file, node) {
    const { tree, module } = file;
    const library = libraryAt(file, node);
    const prefix = tree.text(tree.childOfType(node, 'identifier'));
    if (prefix) return declareImport(file, prefix, library);
    const shown = namesAfter(file, node, 'show');
    for (const name of shown) {
      for (const spelling of [name, variableName(name)])
        declareImport(file, spelling, file.use('imports', ['member', library, spelling], node));
    }
    // A name is hidden because another library has it too, so those are asked first.
    if (namesAfter(file, node, 'hide').length > 0) openInScope(file, library);
    else if (shown.length === 0) (module.opens ??= []).unshift(library);
    addValue(file.scope.own(IMPORTED) ?? file.declare('alias', IMPORTED), library);
  },

  library_export(file, node) {
    const library = libraryAt(file, node);
    const shown = namesAfter(file, node, 'show').flatMap((name) => [name, variableName(name)]);
    if (shown.length === 0) (file.module.spreads ??= []).push(library);
    for (const name of shown) {
      addMember(file.module, draftDeclaration('alias', name, Flag.ExportOnly)).values = [
        ['member', library, name],
      ];
    }
  },

  part_directive(file, node) {
    const part = libraryAt(file, node);
    (file.module.spreads ??= []).unshift(part);
    (file.module.opens ??= []).unshift(part);
  },

  part_of_directive(file, node) {
    const library = libraryAt(file, node);
    file.module.opens = [library, optional(library, IMPORTED)];
  },
};

export const pubspec: ManifestLanguage = {
  id: 'pubspec',
  family: 'dart',
  isManifest: true,
  paths: /(^|\/)pubspec\.yaml$/,
  read: (text) => ({
    manifest: {},
    provides: [PACKAGE_KEY + (/^name:\s*['"]?(\w+)/m.exec(text)?.[1] ?? '')],
  }),
};

export function locateLibrary(uri: string, from: string, project: Project): ModuleTarget {
  if (uri.startsWith('dart:')) return 'external';
  const [, name, path = ''] = /^package:(\w+)\/(.*)$/.exec(uri) ?? [];
  const manifest = name && nearestTo(from, project.providers(PACKAGE_KEY + name));
  if (name && !manifest) return 'external';
  const file = manifest ? joinPath(folderOf(manifest), 'lib', path) : joinPath(folderOf(from), uri);
  return project.hasFile(file) ? { file } : 'unknown';
}

function libraryAt(file: FileReader, node: SyntaxNode): Draft {
  const uri = /['"]([^'"]*)/.exec(file.tree.text(node))?.[1] ?? '';
  return file.use('imports', ['module', uri], node);
}

function namesAfter({ tree }: FileReader, node: SyntaxNode, keyword: string): string[] {
  return tree
    .children(node)
    .filter((each) => tree.type(each) === 'combinator' && tree.text(each).startsWith(keyword))
    .flatMap((each) => tree.children(each).map((name) => tree.text(name)));
}
