import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { Flag } from '../../extraction/declaration';
import { declared, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { attributeText, sourceOf } from './items';
import { keysOfModule } from './modules';
import { enclosingModules, isCapitalised, nameIn, pathOf, prefixName } from './paths';

/** One leaf of a `use` tree. */
interface Import {
  segments: string[];
  /** The name that it binds, or `*`. */
  name: string;
  /** Set for `self`, which takes only the module or type. */
  isPrefix?: boolean;
  site: SyntaxNode;
}

export const importVisitors: Visitors = {
  use_declaration() {},
  extern_crate_declaration() {},
  attribute_item() {},
  inner_attribute_item() {},
  visibility_modifier() {},

  mod_item(file, node) {
    const body = file.tree.child(node, 'body');
    if (body === NONE) return;
    const source = sourceOf(file, node, 'namespace');
    const module = file.declare('namespace', prefixName(source.name));
    enclosingModules.set(module, file.scope.container());
    file.defineSymbol(module, source);
    file.inSymbol(module, () => file.inScope('container', () => readItems(file, body), module));
    module.outer = undefined;
  },
};

/** Reads a module or block, and gives the value of its last part. Imports hold in all of it. */
export function readItems(file: FileReader, body: SyntaxNode): Draft | undefined {
  const items = file.tree.children(body);
  declareImports(file, items);
  return items.map((item) => file.visit(item)).at(-1);
}

function declareImports(file: FileReader, items: SyntaxNode[]): void {
  const { tree } = file;
  const imports: Import[] = [];
  const defined = new Set<string>();
  for (const item of items) {
    const type = tree.type(item);
    if (type === 'use_declaration')
      imports.push(...leavesOf(tree, tree.child(item, 'argument'), []));
    else if (type === 'extern_crate_declaration') declareCrate(file, item);
    else if (type === 'mod_item') defined.add(declareModule(file, item));
    else if (type === 'function_item') defined.add(file.fieldText(item, 'name'));
  }
  // One import may begin with a name that another binds, so all are bound before any is followed.
  const aliases = imports.map((each) => declareAliases(file, each, defined));
  imports.forEach(({ segments, name, site }, index) => {
    const target = (isPrefix: boolean): Draft =>
      file.use('imports', pathOf(file, site, segments, isPrefix), site);
    if (name === '*') return openModule(file, target(true));
    if (name === '_') return void target(true);
    for (const alias of aliases[index] ?? [])
      alias.values = [target(alias.name === prefixName(name))];
    // What the item lies in is imported too, as far as the files' dependencies go.
    if (segments.length > 1)
      file.use('imports', pathOf(file, site, segments.slice(0, -1), true), site);
  });
}

/** Nothing says whether a name in lower case is a module or a function, so it is bound as both. */
function declareAliases(
  file: FileReader,
  { segments, name, isPrefix }: Import,
  defined: Set<string>,
): DraftDeclaration[] {
  if (name === '*' || name === '_') return [];
  const isCircular = segments[0] === name;
  if (isCapitalised(name)) return isCircular ? [] : [file.declare('alias', name)];
  const names = [isCircular ? '' : prefixName(name), isPrefix || segments.length === 1 ? '' : name];
  return names
    .filter((each) => each && !defined.has(each))
    .map((each) => file.declare('alias', each));
}

function openModule({ scope }: FileReader, opened: Draft): void {
  const container = scope.container();
  (container.opens ??= []).push(opened);
  if (scope.kind === 'container') (container.spreads ??= []).push(opened);
}

function leavesOf(tree: SyntaxTree, site: SyntaxNode, prefix: string[]): Import[] {
  const extended = (path: SyntaxNode): string[] => [
    ...prefix,
    ...(tree
      .text(path)
      .replaceAll('r#', '')
      .match(/[\p{L}\p{N}_]+/gu) ?? []),
  ];
  switch (tree.type(site)) {
    case 'use_list':
      return tree.children(site).flatMap((each) => leavesOf(tree, each, prefix));
    case 'scoped_use_list':
      return leavesOf(tree, tree.child(site, 'list'), extended(tree.child(site, 'path')));
    case 'use_wildcard':
      return [{ segments: extended(tree.firstChild(site)), name: '*', site }];
    case 'use_as_clause': {
      const name = nameIn(tree, tree.child(site, 'alias'));
      return leavesOf(tree, tree.child(site, 'path'), prefix).map((leaf) => ({ ...leaf, name }));
    }
    default: {
      const isPrefix = tree.type(site) === 'self' && prefix.length > 0;
      const segments = isPrefix ? prefix : extended(site);
      return [{ segments, name: segments.at(-1) ?? '_', isPrefix, site }];
    }
  }
}

/** Returns the name that it binds. */
function declareModule(file: FileReader, node: SyntaxNode): string {
  const { tree } = file;
  const name = nameIn(tree, tree.child(node, 'name'));
  if (tree.child(node, 'body') !== NONE) {
    // It is declared where it stands; until then its name is only kept from meaning a crate.
    const { scope } = file;
    if (scope.kind === 'container')
      file.declare('alias', prefixName(name)).flags = Flag.ExportOnly | Flag.Unexported;
    return prefixName(name);
  }
  const folders = inlineModulesAround(file.scope.container());
  const path = /\bpath\s*=\s*"([^"]+)"/.exec(attributeText(tree, node))?.[1];
  const specifier = `${path ? 'path' : 'mod'} ${[...folders, path ?? name].join('/')}`;
  file.provides.push(...keysOfModule(file.path, specifier, folders.length > 0));
  file.declare('alias', prefixName(name)).values = [
    file.use('imports', ['module', specifier], node),
  ];
  return prefixName(name);
}

function inlineModulesAround(module: DraftDeclaration): string[] {
  const enclosing = enclosingModules.get(module);
  return enclosing ? [...inlineModulesAround(enclosing), module.name.replace('::', '')] : [];
}

function declareCrate(file: FileReader, node: SyntaxNode): void {
  const name = file.fieldText(node, 'name');
  const alias = file.fieldText(node, 'alias');
  if (!alias) return;
  const crate = name === 'self' ? declared(file.module) : pathOf(file, node, [name], true);
  file.declare('alias', prefixName(alias)).values = [crate];
}
