import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { builtin, either, firstOf, member, optional, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { propertyName, stringValue, unwrapped } from './names';
import { readDottedName } from './types';

/** The member that holds what `module.exports =` or `export =` assigns. */
export const ASSIGNED_EXPORT = 'export=';

export const importVisitors: Visitors = {
  import_statement(file, node) {
    const { tree } = file;
    const required = tree.childOfType(node, 'import_require_clause');
    if (required !== NONE) {
      const module = importedModule(file, tree.child(required, 'source'));
      return bindImport(file, tree.firstChild(required), wholeExport(module));
    }
    const module = importedModule(file, tree.child(node, 'source'));
    for (const clause of tree.children(tree.childOfType(node, 'import_clause'))) {
      if (tree.type(clause) === 'identifier') {
        bindImport(file, clause, exportNamed(module, 'default'));
      } else if (tree.type(clause) === 'namespace_import') {
        bindImport(file, tree.firstChild(clause), wholeExport(module));
      } else {
        for (const { name, alias } of specifiersOf(tree, clause)) {
          bindImport(file, alias, exportNamed(module, propertyName(tree, name)));
        }
      }
    }
  },

  import_alias(file, node) {
    const [name = NONE, target = NONE] = file.tree.children(node);
    file.declare('alias', file.tree.text(name)).values = [readDottedName(file, target)];
  },
};

export function importedModule(file: FileReader, source: SyntaxNode): Draft {
  return file.use('imports', ['module', stringValue(file.tree, source)], source);
}

export function exportNamed(module: Draft, name: string): Draft {
  // A CommonJS module is its own default export.
  if (name === 'default') return firstOf(optional(module, name), wholeExport(module));
  return member(module, name);
}

/** The names in `{ a, b as c }`. */
export function specifiersOf(
  tree: SyntaxTree,
  list: SyntaxNode,
): { name: SyntaxNode; alias: SyntaxNode }[] {
  return tree.children(list).map((specifier) => {
    const name = tree.child(specifier, 'name');
    const alias = tree.child(specifier, 'alias');
    return { name, alias: alias === NONE ? name : alias };
  });
}

/** The value of `require('…')` or `import('…')`, if that is what this call is. */
export function readImportCall(file: FileReader, call: SyntaxNode): Draft | undefined {
  const source = sourceOfImportCall(file.tree, call);
  if (source === NONE) return undefined;
  const exported = wholeExport(importedModule(file, source));
  const isDynamic = file.fieldText(call, 'function') === 'import';
  const isType = /type/.test(file.tree.type(file.tree.parent(call)));
  return isDynamic && !isType ? builtin('Promise', exported) : exported;
}

/** The value of `exports` or `module.exports`, if that is what this node is. */
export function ownExports(
  { tree, scope, module }: FileReader,
  node: SyntaxNode,
): Draft | undefined {
  const length = tree.end(node) - tree.start(node);
  if (length !== 'exports'.length && length !== 'module.exports'.length) return undefined;
  const text = tree.text(node);
  const isExports = (text === 'exports' || text === 'module.exports') && !scope.find(text);
  return isExports ? wholeExport(['declared', module]) : undefined;
}

/** Whether a value is a module or a part of one, which makes its variable an import. */
export function isImport(tree: SyntaxTree, value: SyntaxNode): boolean {
  let inner = unwrapped(tree, value);
  while (/^(member|await)_expression$/.test(tree.type(inner))) {
    inner = unwrapped(tree, tree.firstChild(inner));
  }
  return sourceOfImportCall(tree, inner) !== NONE;
}

function sourceOfImportCall(tree: SyntaxTree, call: SyntaxNode): SyntaxNode {
  const callee = tree.child(call, 'function');
  const type = tree.type(callee);
  const imports = type === 'import' || (type === 'identifier' && tree.text(callee) === 'require');
  const source = imports ? tree.firstChild(tree.child(call, 'arguments')) : NONE;
  return tree.type(source) === 'string' ? source : NONE;
}

function wholeExport(module: Draft): Draft {
  return either([optional(module, ASSIGNED_EXPORT), module]);
}

function bindImport(file: FileReader, name: SyntaxNode, imported: Draft): void {
  file.declare('alias', file.tree.text(name)).values = [file.use('imports', imported, name)];
}
