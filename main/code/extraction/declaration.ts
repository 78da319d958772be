export type DeclarationKind =
  | 'module'
  | 'namespace'
  | 'class'
  | 'interface'
  /** An object literal. */
  | 'object'
  /** Members added to a type that is declared elsewhere. */
  | 'extension'
  | 'function'
  | 'variable'
  | 'parameter'
  /** Another name for something, such as an import. Edges pass through it. */
  | 'alias'
  | 'type'
  | 'typeParameter';

export const enum Flag {
  /** Its `values` come from an annotation rather than from what was assigned or returned. */
  Typed = 1,
  Static = 2,
  /** A function that runs when it is read. */
  Getter = 4,
  /** One of several signatures of a name, to be chosen by the arguments. */
  Overload = 8,
  Optional = 16,
  Rest = 32,
  /** Not visible as a member of its module or namespace, only by its bare name inside. */
  Unexported = 64,
  /** The reverse: a re-export binds no name in its own file. */
  ExportOnly = 128,
  /** A variable to which members have been assigned. */
  HasMembers = 256,
  /** It stands for a field, or for a member of an enum. */
  Field = 512,
  /** A parameter that takes only arguments with a keyword, or only ones without. */
  ByName = 1 << 10,
  ByPosition = 1 << 11,
  /** A method whose first parameter holds the object, and is not among its `parameters`. */
  TakesReceiver = 1 << 12,
  /** A decorator or a generator of code may give it other parameters or members than it shows. */
  Rewritten = 1 << 13,
  /** A class or a method that says so. */
  Abstract = 1 << 14,
  Bodiless = 1 << 15,
  /** Only announces a function. Edges go to the definition, where there is one. */
  Announced = 1 << 16,
  /** A definition that other files can call without including its file. */
  Linked = 1 << 17,
  /** A member that only implements an interface's, and is not found on its own type. */
  Explicit = 1 << 18,
  /** A parameter that takes only an argument marked `BY_REFERENCE`, as C#'s `ref` and `out` do. */
  ByReference = 1 << 19,
}

/** Anything that has a name or members. `E` refers to an expression, `D` to a declaration. */
export interface Declaration<E = number, D = number> {
  kind: DeclarationKind;
  /** Empty when it has none. */
  name: string;
  flags: number;
  /** An index into the file's symbols. */
  symbol?: number;
  /** What it is a member of. */
  owner?: D;
  /** For a container: where the search for a name goes next. */
  outer?: D;
  /** For a container that several files add to, such as a package: the key that they share. */
  package?: string;
  /**
   * What a function shares with its announcement, or with the method of an interface that it
   * matches by structure. There, `?` stands for a type parameter.
   */
  signature?: string;
  /**
   * What a variable holds, a function returns, an alias or type stands for, an extension extends,
   * or a type parameter is bounded by.
   */
  values?: E[];
  parameters?: D[];
  typeParameters?: E[];
  /** Instances of the types whose members it inherits, nearest first. */
  bases?: E[];
  /** Containers whose members it passes on as its own. */
  spreads?: E[];
  /** Containers whose members are visible inside it by their bare names. */
  opens?: E[];
  /** Types that it implements without inheriting from them. */
  conforms?: E[];
  /** For a type guard: what its first argument is when it returns true. */
  proves?: E[];
  /** For an extension function, or one that declares its `this`: the type on which it is called. */
  receives?: E[];
  /** For a constant that could be part of a path: the literals and constants that it joins. */
  text?: E[];
}

export function hasFlag(declaration: { flags: number }, flag: Flag): boolean {
  return (declaration.flags & flag) !== 0;
}

/** Whether it only gives names a place, as a module does. */
export function isNamespace(kind: DeclarationKind): boolean {
  return kind === 'module' || kind === 'namespace';
}

export function isTypeOnly(kind: DeclarationKind): boolean {
  return kind === 'interface' || kind === 'type' || kind === 'typeParameter';
}

export function isValueOnly(kind: DeclarationKind): boolean {
  return kind === 'variable' || kind === 'parameter' || kind === 'function';
}

/** The key that a file provides for each member that it adds to a package. */
export function packageMemberKey(packageKey: string, name: string): string {
  return `${packageKey} ${name}`;
}

/** Starts the key of a package to which files of any language add, and that no import names. */
export const SHARED = '[shared] ';

/** The key that a file provides for each member that it adds to a type from elsewhere. */
export function extensionKey(typeName: string, member: string): string {
  return `extension:${typeName} ${member}`;
}

/** The member for a constructor that has its type's name, which must keep meaning the type. */
export const CONSTRUCTOR = '<init>';

/** The member of a module that stands for the files which it includes. */
export const INCLUDES = '[includes]';

/** The member of an extension that holds the bases which it adds to its type. */
export const CONFORMED = '[conformed]';

/** The members of a type in parts that hold the mixins which are searched before it. */
export const PREPENDED = '[prepended]';

/** The name of a method's definition outside its type, which no look-up may find by mistake. */
export function definitionName(announcedName: string): string {
  return `${announcedName}[defined]`;
}

/** The key that a file provides for each method of an interface that is matched by structure. */
export function requirementKey(method: string): string {
  return `requires:${method}`;
}

/** The key that a file provides for each interface that such an interface embeds. */
export function embeddingKey(interfaceName: string): string {
  return `embeds:${interfaceName}`;
}
