import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { defineType, readTypeBody, withTypeParameters } from '../../extraction/classes/types';
import { defineField, holding, variableName } from '../../extraction/classes/variables';
import { CONFORMED, Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  instance,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { flagsOf, isPublic, unquoted } from './modifiers';
import { readTypeName, typeParametersOf, writtenIn } from './types';

const KINDS: Record<string, SymbolKind | undefined> = {
  protocol: 'interface',
  struct: 'struct',
  enum: 'enum',
};

export const declarationVisitors: Visitors = {
  protocol_declaration: readType,

  class_declaration(file, node) {
    if (file.fieldText(node, 'declaration_kind') === 'extension') readExtension(file, node);
    else readType(file, node);
  },

  typealias_declaration(file, node) {
    const name = file.fieldText(node, 'name');
    const alias = file.declare('type', name);
    alias.flags = flagsOf(file, node);
    file.defineSymbol(alias, { name, kind: 'type', node, exported: isPublic(file, node) });
    withTypeParameters(file, alias, typeParametersOf(file, node), () => {
      holding(alias, undefined, writtenIn(file, node)?.read());
    });
  },

  associatedtype_declaration(file, node) {
    const bound = writtenIn(file, node)?.read();
    file.declare('typeParameter', file.fieldText(node, 'name')).values = bound && [bound];
  },

  enum_entry(file, node) {
    for (const name of file.tree.children(node, 'name')) {
      const entry = file.declare('variable', variableName(unquoted(file.tree.text(name))));
      defineField(file, holding(entry, file.scope.receiver), { kind: 'enum_member', node });
    }
    for (const payload of file.tree.children(node, 'data_contents'))
      writtenIn(file, payload)?.read();
  },
};

function readType(file: FileReader, node: SyntaxNode): void {
  const body = file.tree.child(node, 'body');
  const type = defineType(file, {
    name: file.fieldText(node, 'name'),
    kind: KINDS[file.fieldText(node, 'declaration_kind')] ?? 'class',
    node,
    body,
    exported: isPublic(file, node),
  });
  type.flags |= flagsOf(file, node);
  readTypeBody(file, type, {
    typeParameters: typeParametersOf(file, node),
    readBases: () => readBases(file, node),
    readMembers: () => file.visit(body),
  });
}

function readExtension(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const extended = tree.child(node, 'name');
  const body = tree.child(node, 'body');
  const path = tree.text(extended).replace(/<.*>/, '').split('.');
  const name = tree.type(extended) === 'array_type' ? 'Array' : (path.at(-1) ?? '');
  const hidden = Flag.Unexported | Flag.ExportOnly;
  const extension = addMember(file.module, draftDeclaration('extension', name, hidden));
  extension.values = [file.visit(extended)];

  // Conformances need a symbol to start from: the type's if it is in this file, or else their own.
  const holder = draftDeclaration('extension');
  holder.symbol = file.scope.find(path.join('.'))?.symbol;
  if (holder.symbol === undefined && tree.childOfType(node, 'inheritance_specifier') !== NONE) {
    const qualifier = path.slice(0, -1).join('.');
    const source = { name, kind: 'namespace', node, body, qualifier, exported: true } as const;
    holder.symbol = file.symbols.add(source, file.symbol);
  }
  const bases = file.inSymbol(holder, () => readBases(file, node));
  if (bases.length > 0)
    addMember(extension, draftDeclaration('variable', CONFORMED)).values = bases;

  const readMembers = (): void => {
    file.scope.enclosingClass = extension;
    file.scope.receiver = ['self', extension];
    file.visit(body);
  };
  file.inScope('container', readMembers, extension);
}

/** What comes before the names of an extension's members, which have no parent among the symbols. */
export function qualifierIn(owner: DraftDeclaration | undefined): string | undefined {
  return owner?.kind === 'extension' ? owner.name : undefined;
}

function readBases(file: FileReader, node: SyntaxNode): Draft[] {
  const { tree } = file;
  return tree
    .children(node)
    .filter((child) => tree.type(child) === 'inheritance_specifier')
    .map((specifier) => tree.child(specifier, 'inherits_from'))
    .filter((base) => tree.type(base) === 'user_type')
    .map((base) => instance(readTypeName(file, base, 'implements')));
}
