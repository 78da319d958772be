import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  declared,
  draftDeclaration,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { readDeclarator } from './declarators';
import { isHeader } from './includes';
import { partsOf, readName } from './names';
import { declareName, inQualifiers } from './namespaces';
import { declaredType, inTemplateScope, readType, withTemplateClauses } from './types';

export const recordVisitors: Visitors = {
  class_specifier: (file, node) => readRecord(file, node, 'class'),
  struct_specifier: (file, node) => readRecord(file, node, 'struct'),
  union_specifier: (file, node) => readRecord(file, node, 'struct'),
  enum_specifier: (file, node) => readRecord(file, node, 'enum'),
  template_parameter_list() {},

  enumerator(file, node) {
    const name = file.fieldText(node, 'name');
    const member = file.declare('variable', name);
    member.values = [UNKNOWN];
    // The members of an enum without a name belong to what is around it.
    file.fields.add(member, { name, kind: 'enum_member', node, holder: { symbol: file.symbol } });
    file.visitField(node, 'value');
  },

  type_definition(file, node) {
    const { tree } = file;
    const specifier = tree.child(node, 'type');
    const tag = file.fieldText(specifier, 'name');
    const isRecord = tree.type(specifier).endsWith('_specifier');
    const recordName = tag || tree.text(typedefNameOf(file, specifier));
    let type = tree.child(specifier, 'body') === NONE ? undefined : readType(file, specifier);
    for (const child of tree.children(node, 'declarator')) {
      const declarator = readDeclarator(tree, child);
      const name = tree.text(declarator.name);
      // `typedef struct lamp lamp` is one type with one name.
      if (isRecord && name === recordName) continue;
      defineAlias(file, node, name, () => {
        return declaredType(file, (type ??= readType(file, specifier)), declarator);
      });
    }
  },

  alias_declaration(file, node) {
    defineAlias(file, node, file.fieldText(node, 'name'), () => file.visitField(node, 'type'));
  },
};

/** Whether other files can use what is declared at `node`, given that they can use its owner. */
export function isPublic(file: FileReader, node: SyntaxNode): boolean {
  const { tree } = file;
  const body = tree.parent(withTemplateClauses(file, node));
  if (!file.symbols.at(file.symbol).exported || file.scope.frame) return false;
  if (tree.type(body) !== 'field_declaration_list') return isHeader(file.path);
  let access = tree.type(tree.parent(body)) === 'class_specifier' ? 'private' : 'public';
  for (let child = body + 1; child < node; child = tree.after(child)) {
    if (tree.type(child) === 'access_specifier') access = tree.text(child);
  }
  return access !== 'private';
}

function defineAlias(file: FileReader, node: SyntaxNode, name: string, read: () => Draft): void {
  const alias = declareName(file, 'type', name, node);
  if (!file.scope.frame && name) {
    const first = withTemplateClauses(file, node);
    file.defineSymbol(alias, { name, kind: 'type', node, first, exported: isPublic(file, node) });
  }
  file.inSymbol(alias, () => inTemplateScope(file, node, alias, () => (alias.values = [read()])));
}

/** The name that `typedef struct { … } name` gives to a record that has none. */
function typedefNameOf({ tree }: FileReader, record: SyntaxNode): SyntaxNode {
  const parent = tree.parent(record);
  if (tree.type(parent) !== 'type_definition') return NONE;
  return readDeclarator(tree, tree.child(parent, 'declarator')).name;
}

function readRecord(file: FileReader, node: SyntaxNode, kind: SymbolKind): Draft | undefined {
  const { tree } = file;
  const tag = tree.child(node, 'name');
  const body = tree.child(node, 'body');
  const parent = tree.parent(node);
  if (body === NONE) {
    const isForward = tree.field(node) !== 'type' || tree.source[tree.end(node)] === ';';
    return isForward || tag === NONE ? undefined : instance(readName(file, tag, 'type'));
  }
  const parts = partsOf(tree, tag === NONE ? typedefNameOf(file, node) : tag);
  const { text: name = '', typeArguments = NONE } = parts.pop() ?? {};
  // A specialisation must not pass for the template itself.
  const isNamed = name !== '' && typeArguments === NONE;
  let record = draftDeclaration('class', name);

  inQualifiers(file, parts, () => {
    if (isNamed) record = declareName(file, 'class', name, node);
    if (name) {
      const isWrapped = /^(type_definition|field_declaration)$/.test(tree.type(parent));
      const first = isWrapped ? parent : withTemplateClauses(file, node);
      const qualifier = parts.map(({ text }) => text).join('.');
      const exported = isPublic(file, first);
      file.defineSymbol(record, { name, kind, node, body, first, qualifier, exported });
    }
    file.inSymbol(record, () =>
      inTemplateScope(file, node, record, () => readBody(file, node, record)),
    );
  });
  const isScoped = ['class', 'struct'].some((word) => tree.childOfType(node, word) !== NONE);
  for (const member of (kind === 'enum' && !isScoped && record.members) || []) {
    declareName(file, 'alias', member.name, node).values = [declared(member)];
  }
  return instance(declared(record));
}

function readBody(file: FileReader, node: SyntaxNode, record: DraftDeclaration): void {
  const { tree } = file;
  record.bases = tree
    .children(tree.childOfType(node, 'base_class_clause'))
    .filter((child) => !/specifier|attribute/.test(tree.type(child)))
    .map((child) => {
      const mentions = file.uses.length;
      const base = readName(file, child, 'type');
      const named = base[0] === 'generic' ? base[1] : base;
      const use = file.uses.slice(mentions).find(([, expression]) => expression === named);
      if (use) use[0] = 'extends';
      return instance(base);
    });
  const readMembers = (): void => {
    file.scope.enclosingClass = record;
    file.scope.receiver = ['self', record];
    file.scope.frame = undefined;
    file.visitField(node, 'body');
  };
  file.inScope('container', readMembers, record);
}
