import type { SyntaxNode } from '../../../../native/syntax-tree';
import { CONSTRUCTOR, Flag, hasFlag } from '../declaration';
import {
  builtin,
  declared,
  draftDeclaration,
  either,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../drafts';
import { expectArguments } from '../expectations';
import type { FileReader } from '../file-reader';
import type { SymbolSource } from '../symbol-list';
import { isExported, withTypeParameters, type TypeParameter, type WrittenType } from './types';
import { holding, variableName } from './variables';

export interface Parameter {
  name: string;
  /** For a rest parameter, the type of one item. */
  type?: WrittenType;
  isRest?: boolean;
  isByReference?: boolean;
  /** What holds the items of a rest parameter, unless it is an array. */
  collection?: WrittenType;
  /** Its default value. */
  initial?: SyntaxNode;
}

export interface FunctionShape {
  typeParameters?: TypeParameter[];
  /** The type that an extension function is called on. */
  receiver?: WrittenType;
  parameters: Parameter[];
  result?: WrittenType;
  /** Returns the value of a body that is one expression. */
  readBody: () => Draft | void;
}

/** Declares one overload of a function. Its id lists the types of its parameters. */
export function defineOverload(
  file: FileReader,
  source: Omit<SymbolSource, 'kind'>,
  shape: FunctionShape,
  name = source.name,
): DraftDeclaration {
  const types = shape.parameters.map(({ type, isRest }) => {
    return `${type?.spelling ?? ''}${isRest ? '...' : ''}`;
  });
  const declaration = defineFunction(file, { ...source, overload: `(${types.join()})` }, name);
  declaration.flags |= Flag.Overload;
  readFunction(file, declaration, shape);
  return declaration;
}

export function defineFunction(
  file: FileReader,
  source: Omit<SymbolSource, 'kind'>,
  name: string,
): DraftDeclaration {
  const owner = file.scope.declaration?.kind;
  const kind = owner === 'class' || owner === 'interface' ? 'method' : 'function';
  const declaration = file.declare('function', name);
  file.defineSymbol(declaration, { ...source, kind, exported: isExported(file, source.exported) });
  return declaration;
}

/** Reads a signature and a body. Without a declared result, the function gives what it returns. */
export function readFunction(
  file: FileReader,
  declaration: DraftDeclaration,
  shape: FunctionShape,
): Draft {
  withTypeParameters(file, declaration, shape.typeParameters, () => {
    if (shape.receiver) {
      file.scope.receiver = shape.receiver.read();
      declaration.receives = [file.scope.receiver];
    }
    declaration.parameters = shape.parameters.map((parameter) => bindParameter(file, parameter));
    const result = shape.result?.read();
    const returned: Draft[] = [];
    file.scope.frame = { declaration, returned, yielded: [] };
    if (result) holding(declaration, result);
    const value = shape.readBody();
    if (!result) declaration.values = [either(value ? [...returned, value] : returned)];
  });
  return declared(declaration);
}

export function readLambda(file: FileReader, shape: FunctionShape): Draft {
  return readFunction(file, draftDeclaration('function'), shape);
}

/** The constructor in a class's header, which shares the class's symbol. */
export function declarePrimaryConstructor(
  file: FileReader,
  parameters: Parameter[],
  readBody: () => void,
): DraftDeclaration {
  const constructor = file.declare('function', CONSTRUCTOR);
  constructor.flags = Flag.Overload;
  constructor.symbol = file.scope.enclosingClass?.symbol;
  readFunction(file, constructor, { parameters, readBody });
  return constructor;
}

/** Records a call, and tells the lambdas among its arguments what they are expected to be. */
export function recordCall(
  file: FileReader,
  callee: Draft,
  args: Draft[],
  site: SyntaxNode,
  operator: 'call' | 'new' = 'call',
): Draft {
  return expectArguments(file.call(callee, args, site, operator), args);
}

/** Records `this(...)` or `super(...)`, with which one constructor runs another. */
export function recordDelegation(
  file: FileReader,
  to: 'self' | 'super',
  args: Draft[],
  site: SyntaxNode,
): void {
  const type = file.scope.enclosingClass;
  const target = to === 'self' ? type && declared(type) : classOf(type?.bases?.[0]);
  if (target) recordCall(file, target, args, site, 'new');
}

/** The class itself, given a value of that type as an annotation reads it. */
export function classOf(value: Draft | undefined): Draft | undefined {
  return value?.[0] === 'instance' ? (value[1] as Draft) : value && ['classOf', value];
}

/** The declared result of the function being read, which its `return` values are expected to be. */
export function expectedResult(file: FileReader): Draft | undefined {
  const declaration = file.scope.frame?.declaration;
  return declaration && hasFlag(declaration, Flag.Typed) ? declaration.values?.[0] : undefined;
}

function bindParameter(file: FileReader, parameter: Parameter): DraftDeclaration {
  const name = variableName(parameter.name);
  const type = parameter.type?.read();
  if (parameter.isRest) {
    // The body sees an array, while a caller passes items or a whole array.
    const array = parameter.collection?.read() ?? builtin('Array', type ?? UNKNOWN);
    holding(file.declare('variable', name, { from: 0 }), array);
    return holding(
      draftDeclaration('parameter', name, Flag.Rest),
      either([type ?? UNKNOWN, array]),
    );
  }
  const declaration = file.declare('parameter', name, { from: 0 });
  if (type) holding(declaration, type);
  if (parameter.isByReference) declaration.flags |= Flag.ByReference;
  if (parameter.initial !== undefined) {
    declaration.flags |= Flag.Optional;
    file.visit(parameter.initial);
  }
  return declaration;
}
