import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { member, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { bindName } from './bindings';

export const importVisitors: Visitors = {
  future_import_statement() {},

  import_statement(file, node) {
    for (const { name, alias, site } of importedNames(file, node)) {
      const module = file.use('imports', ['module', name], site);
      // `import a.b` binds `a`, whereas `import a.b as c` binds the module itself.
      const [top = name] = name.split('.');
      bindName(file, 'alias', alias ?? top, node).values = [alias ? module : ['module', top]];
    }
  },

  import_from_statement(file, node) {
    const specifier = file.fieldText(node, 'module_name').replace(/[\s\\]/g, '');
    const module: Draft = ['module', specifier];
    // `from . import sibling` is about the sibling, not about the package around it.
    if (!/^\.+$/.test(specifier)) file.use('imports', module, node);
    if (file.tree.childOfType(node, 'wildcard_import') !== NONE) {
      file.use('imports', module, node);
      // A later wildcard hides an earlier one.
      file.module.opens = file.module.spreads = [module, ...(file.module.opens ?? [])];
    }
    for (const { name, alias, site } of importedNames(file, node)) {
      const imported = file.use('imports', member(module, name), site);
      bindName(file, 'alias', alias ?? name, node).values = [imported];
    }
  },
};

/** A top-level name is public when `__all__` lists it, or failing that when it has no underscore. */
export function markPublicNames(file: FileReader): void {
  const lists = file.tree.source.match(/^__all__\b[^=\n]*=\s*[[(][^\])]*/gm);
  const listed = lists && new Set(lists.join().match(/(?<=['"])\w+(?=['"])/g));
  const line = file.lines.at(Math.max(0, file.tree.source.search(/^__all__/m)));
  for (const name of listed ?? [])
    file.uses.push(['references', ['name', name, file.module], 0, line]);
  for (const symbol of file.symbols.all) {
    if (symbol.parent === -1) continue;
    const parent = file.symbols.at(symbol.parent);
    const isPublic = !/^_(?!_\w+__$)/.test(symbol.name);
    if (symbol.parent === 0) symbol.exported = listed ? listed.has(symbol.name) : isPublic;
    else symbol.exported = isPublic && parent.exported && parent.kind === 'class';
  }
}

function importedNames(
  file: FileReader,
  statement: SyntaxNode,
): { name: string; alias?: string; site: SyntaxNode }[] {
  return file.tree.children(statement, 'name').map((site) => {
    if (file.tree.type(site) !== 'aliased_import') return { name: file.tree.text(site), site };
    return { name: file.fieldText(site, 'name'), alias: file.fieldText(site, 'alias'), site };
  });
}
