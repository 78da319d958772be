import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, hasFlag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  literalOf,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { ASSIGNED_EXPORT, exportNamed, importedModule, specifiersOf } from './imports';
import { readNamedValue, signatureEndOf, symbolKindOfValue } from './named-values';
import { hasKeyword, propertyName, unwrapped } from './names';

/** Declarations that stand behind the keyword `export`. */
const exportedInPlace = new WeakSet<DraftDeclaration>();

export const exportVisitors: Visitors = {
  export_statement(file, node) {
    const { tree } = file;
    const declaration = tree.child(node, 'declaration');
    const value = tree.child(node, 'value');
    if (declaration !== NONE)
      exportDeclaration(file, declaration, hasKeyword(tree, node, 'default'));
    else if (value !== NONE) exportValue(file, 'default', value, node);
    else if (hasKeyword(tree, node, '='))
      exportValue(file, ASSIGNED_EXPORT, tree.firstChild(node), node);
    else exportNames(file, node);
  },
};

/** Exports an expression, from `export default` or a CommonJS assignment in `statement`. */
export function exportValue(
  file: FileReader,
  exportName: string,
  value: SyntaxNode,
  statement: SyntaxNode,
): Draft {
  const { tree } = file;
  const container = file.scope.container();
  const inner = unwrapped(tree, value);
  const isWhole = exportName === 'default' || exportName === ASSIGNED_EXPORT;
  const isPath = /^(identifier|member_expression|assignment_expression|undefined)$/.test(
    tree.type(inner),
  );
  const exported = draftDeclaration(isPath ? 'alias' : 'variable', exportName, Flag.ExportOnly);
  addMember(container, exported);

  const kind = symbolKindOfValue(tree, value);
  const isPlaceholder = tree.text(inner) === 'void 0';
  if (kind || (!isPath && !isPlaceholder && !(isWhole && tree.type(inner) === 'object'))) {
    const name = isWhole ? file.fieldText(inner, 'name') || 'default' : exportName;
    const body = signatureEndOf(tree, value);
    file.defineSymbol(exported, { name, kind: kind ?? 'constant', node: statement, body });
  }
  const receiver: Draft | undefined = isWhole ? undefined : ['declared', container];
  const held = file.inSymbol(exported, () => readNamedValue(file, value, exported, receiver));
  exported.values = [held];
  if (isPlaceholder) exported.owner = undefined;
  if (exportName === ASSIGNED_EXPORT) (container.spreads ??= []).unshift(held);
  return held;
}

/** Hides what the module keeps to itself, and marks the symbols that others can reach. */
export function markExports(file: FileReader): void {
  const expose = (declaration: DraftDeclaration | undefined, depth: number): void => {
    if (!declaration || depth > 3) return;
    if (declaration.symbol !== undefined) file.symbols.at(declaration.symbol).exported = true;
    for (const value of declaration.values ?? []) {
      const isName = declaration.kind === 'alias' && value[0] === 'reference';
      expose(isName ? file.scope.own(value[1].name) : literalOf(value), depth + 1);
    }
    for (const member of declaration.members ?? []) {
      const signature = file.symbols.all[member.symbol ?? -1]?.signature ?? '';
      if (!/^(private |#)/.test(signature)) expose(member, depth);
    }
  };

  // In a declaration file, everything is exported whether it says so or not.
  const exportsAll = /\.d\.[cm]?ts$/.test(file.path);
  for (const member of file.module.members ?? []) {
    const isOwn = exportsAll && member.kind !== 'alias';
    if (isOwn || exportedInPlace.has(member) || hasFlag(member, Flag.ExportOnly)) expose(member, 0);
    else member.flags |= Flag.Unexported;
  }
}

function exportDeclaration(file: FileReader, node: SyntaxNode, isDefault: boolean): void {
  const container = file.scope.container();
  const before = container.members?.length ?? 0;
  file.visit(node);
  for (const member of container.members?.slice(before) ?? []) {
    if (isDefault) exportAlias(file, 'default', file.lookUp(node, 'any', member.name));
    else exportedInPlace.add(member);
  }
}

function exportNames(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const source = tree.child(node, 'source');
  const module = source === NONE ? undefined : importedModule(file, source);
  const clause = tree.childOfType(node, 'export_clause');
  for (const { name, alias } of specifiersOf(tree, clause)) {
    const target = module
      ? file.use('imports', exportNamed(module, propertyName(tree, name)), name)
      : file.lookUp(name);
    exportAlias(file, propertyName(tree, alias), target);
  }
  if (!module || clause !== NONE) return;

  const namespace = tree.childOfType(node, 'namespace_export');
  if (namespace === NONE) (file.scope.container().spreads ??= []).push(module);
  else exportAlias(file, propertyName(tree, tree.after(namespace) - 1), module);
}

function exportAlias(file: FileReader, name: string, target: Draft): void {
  const alias = draftDeclaration('alias', name, Flag.ExportOnly);
  addMember(file.scope.container(), alias).values = [target];
}
