import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { DeclarationKind } from '../../extraction/declaration';
import { addMember, UNKNOWN, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { SymbolKind } from '../../model';
import { readMembers } from './classes';
import { readTypeParameters } from './functions';
import { signatureEndOf } from './named-values';
import { propertyName, statementOf } from './names';
import { readTypeName } from './types';

export const typeDeclarationVisitors: Visitors = {
  interface_declaration(file, node) {
    const { tree } = file;
    const body = tree.child(node, 'body');
    const type = declareType(file, node, 'interface', 'interface', body);
    readGeneric(file, node, type, () => {
      const bases = tree.children(tree.childOfType(node, 'extends_type_clause'));
      if (bases.length > 0) type.bases = bases.map((base) => readTypeName(file, base, 'extends'));
      file.scope.enclosingClass = type;
      readMembers(file, body, type, true);
    });
  },

  type_alias_declaration(file, node) {
    const value = file.tree.child(node, 'value');
    const alias = declareType(file, node, 'type', 'type', signatureEndOf(file.tree, value));
    readGeneric(file, node, alias, () => void (alias.values = [file.visit(value)]));
  },

  enum_declaration(file, node) {
    const { tree } = file;
    const body = tree.child(node, 'body');
    const type = declareType(file, node, 'class', 'enum', body);
    const readEntry = (entry: SyntaxNode): void => {
      const hasValue = tree.type(entry) === 'enum_assignment';
      const name = propertyName(tree, hasValue ? tree.child(entry, 'name') : entry);
      const member = addMember(type, file.declare('variable', name));
      member.values = [UNKNOWN];
      file.fields.add(member, { name, kind: 'enum_member', node: entry });
      if (hasValue) file.visitField(entry, 'value');
    };
    file.inSymbol(type, () => file.inScope('block', () => tree.children(body).forEach(readEntry)));
  },

  internal_module: readNamespace,
  module: readNamespace,

  ambient_declaration(file, node) {
    // What `declare global` adds is visible in this file like its own declarations.
    const block = file.tree.childOfType(node, 'statement_block');
    file.visitChildren(block === NONE ? node : block);
  },
};

function declareType(
  file: FileReader,
  node: SyntaxNode,
  declarationKind: DeclarationKind,
  kind: SymbolKind,
  body: SyntaxNode,
): DraftDeclaration {
  const name = propertyName(file.tree, file.tree.child(node, 'name'));
  const declaration = file.declare(declarationKind, name);
  file.defineSymbol(declaration, { name, kind, node, body, first: statementOf(file.tree, node) });
  return declaration;
}

function readGeneric(
  file: FileReader,
  node: SyntaxNode,
  type: DraftDeclaration,
  read: () => void,
): void {
  file.inSymbol(type, () =>
    file.inScope('block', () => {
      readTypeParameters(file, node, type);
      read();
    }),
  );
}

function readNamespace(file: FileReader, node: SyntaxNode): void {
  const body = file.tree.child(node, 'body');
  const namespace = declareType(file, node, 'namespace', 'namespace', body);
  file.inSymbol(namespace, () => {
    file.inScope('container', () => file.visitChildren(body), namespace);
  });
}
