import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import {
  addMember,
  declared,
  draftDeclaration,
  type Draft,
  type DraftDeclaration,
} from '../drafts';
import type { FileReader } from '../file-reader';
import type { SymbolSource } from '../symbol-list';

/** A type in the source. It is read later, once the type parameters around it are in scope. */
export interface WrittenType {
  /** As it appears in the id of an overload. */
  spelling: string;
  read: () => Draft;
}

export interface TypeParameter {
  name: string;
  bound?: WrittenType;
}

export interface TypeShape {
  typeParameters?: TypeParameter[];
  readBases: () => Draft[];
  readMembers: () => void;
}

/** Undefined where the source leaves the type out. */
export function writtenType(
  tree: SyntaxTree,
  node: SyntaxNode,
  read: () => Draft,
): WrittenType | undefined {
  if (node === NONE) return undefined;
  let text = tree.text(node);
  // Type arguments, annotations and qualifiers differ between a method and its overrides.
  for (let before = ''; before !== text;) {
    before = text;
    text = text.replace(/(?<=\w)<(?:->|[^<>])*>/g, '');
  }
  const plain = text.replace(/@[\w.]+(\([^)]*\))?|\w+(\.|::)|[\s?]/g, '');
  return { spelling: plain.replaceAll(',', ';'), read };
}

/** Declares a class, or anything else that has members, and gives it its symbol. */
export function defineType(file: FileReader, source: SymbolSource): DraftDeclaration {
  const type = file.declare(source.kind === 'interface' ? 'interface' : 'class', source.name);
  file.defineSymbol(type, { ...source, exported: isExported(file, source.exported) });
  return type;
}

/** Reads a type's header and body. Bare names inside find its members, inherited ones too. */
export function readTypeBody(file: FileReader, type: DraftDeclaration, shape: TypeShape): Draft {
  const readMembers = (): void => {
    file.scope.enclosingClass = type;
    file.scope.receiver = ['self', type];
    file.scope.frame = undefined;
    shape.readMembers();
  };
  withTypeParameters(file, type, shape.typeParameters, () => {
    type.bases = shape.readBases();
    file.inScope('container', readMembers, type);
  });
  return ['instance', declared(type)];
}

/** Reads a definition in a scope of its own, and credits what it uses to its symbol. */
export function withTypeParameters(
  file: FileReader,
  owner: DraftDeclaration,
  parameters: TypeParameter[] | undefined = [],
  read: () => void,
): void {
  file.inSymbol(owner, () =>
    file.inScope('block', () => {
      owner.typeParameters = parameters.map(({ name, bound }) => {
        const parameter = file.declare('typeParameter', name);
        if (bound) parameter.values = [bound.read()];
        return declared(parameter);
      });
      read();
    }),
  );
}

/** A method that the compiler writes, such as a record's accessor. It is no symbol. */
export function addGenerated(
  type: DraftDeclaration,
  name: string,
  result: Draft,
): DraftDeclaration {
  const method = addMember(type, draftDeclaration('function', name));
  method.values = [result];
  return method;
}

/** Makes a definition known under a second name. Both lead to the same symbol. */
export function addSynonym(
  owner: DraftDeclaration,
  original: DraftDeclaration,
  name: string,
): void {
  addMember(owner, { ...original, name });
}

/** A public member can be reached from outside only if its owner can. */
export function isExported(file: FileReader, isPublic = false): boolean {
  const { kind, declaration } = file.scope;
  const isNamed = declaration?.kind !== 'class' || declaration.symbol !== undefined;
  return isPublic && kind === 'container' && isNamed && file.symbols.at(file.symbol).exported;
}

/** What `this` is in the nearest class of this name, as `Outer.this` asks. */
export function selfNamed(file: FileReader, name: string): Draft | undefined {
  let scope: typeof file.scope | undefined = file.scope;
  while (scope && scope.enclosingClass?.name !== name) scope = scope.parent;
  return scope?.enclosingClass && ['self', scope.enclosingClass];
}
