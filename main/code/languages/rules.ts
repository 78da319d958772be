import type { ModuleAddress, ModuleTarget, Project } from './language';

/**
 * Where a language differs from what the resolver does unless told otherwise: a name means the
 * nearest declaration, a member hides those that it inherits, and overloads are one symbol.
 * Only `locate`, `prelude` and `globals` are required. Hooks may depend on nothing but `project`.
 */
export interface ResolutionRules
  extends ImportRules, NameRules, TypeRules, MemberRules, CallRules, LibraryRules {}

/** How one file reaches another. */
interface ImportRules {
  /** Finds what an import specifier names. */
  locate: (specifier: string, from: string, project: Project) => ModuleTarget;
  /** Where the project itself would keep a module that `locate` missed: a path without an ending. */
  expectedAt?: (specifier: string, from: string, project: Project) => string | undefined;
  /** Finds a module that is reached as a member of another, as Python's `os.path` is. */
  submodule?: (parent: ModuleAddress, name: string, project: Project) => ModuleAddress | undefined;
  /** Whether a wildcard import or export leaves this name behind. */
  wildcardSkips?: (name: string) => boolean;
  /** The files that importing a package depends on. */
  filesOf?: (packageKey: string, project: Project) => readonly string[];
}

/** Which declaration is meant when several share a name. */
interface NameRules {
  /** A type and a value may share a name, and the place of use says which is meant. */
  separatesTypes?: true;
  /** A package holds each name once, so namesakes are from other builds and the nearest is meant. */
  namesAreUnique?: true;
  /** A file sees a package's members through the files that it includes, as in C. */
  linksByInclusion?: true;
  /** Whether `other` is compiled with `from`, where the source says so, as Go's constraints do. */
  isBuiltWith?: (from: string, other: string, project: Project) => boolean;
}

/** How one type comes to build on another. */
interface TypeRules {
  /** One list holds a class's base and its interfaces, so only the target tells the edge's kind. */
  mixesBases?: true;
  /** An extension can add bases to a type, in its `CONFORMED` member, as Rust's `impl` does. */
  extensionsConform?: true;
  /**
   * A type implements every interface whose methods it has, as in Go. Bases are only embedded:
   * nothing overrides their members, and of two namesakes the one fewer steps away wins.
   */
  isStructural?: true;
  /** The prelude type from which every other inherits. With one, types match by name alone. */
  rootType?: string;
}

/** Where a value's members come from. */
interface MemberRules {
  /** A class and its instances see none of each other's methods, as in Ruby. */
  separatesStatics?: true;
  /** The member through which a value offers another's members as its own, as with `Deref`. */
  forwardsTo?: string;
  /** Methods that stand in for a `Protocol` member, each called on the last one's result. */
  protocols?: Record<string, readonly string[]>;
}

/** What a call runs. */
interface CallRules {
  /** Overloads are symbols of their own, and a subtype adds to those that it inherits. */
  overloadsAreSymbols?: true;
  /** Overloads can differ in no more than a type argument, which the JVM erases. */
  keepsTypeArguments?: true;
  /** A call must give the names of the parameters, in order, as in Swift. */
  labelsArguments?: true;
  /** A value has one type, so a call's namesakes are from different builds, and each is possible. */
  hasOneTarget?: true;
  /** Calling a type converts to it; only `new` constructs. */
  callsConvert?: true;
  /** A type can be built from another of its kind without a constructor for that, as in C++. */
  copiesImplicitly?: true;
  /** The method that makes an object callable. */
  callMethod?: string;
}

/** What is known of code outside the project. */
interface LibraryRules {
  /** The standard types through which the project's own values flow. See `preludeOf`. */
  prelude: string;
  /** Other names that are always in scope, and never the project's own. */
  globals: ReadonlySet<string>;
  /** A library hands out only its own types, unless it is given one of the project's. */
  librariesAreClosed?: true;
  /** Whether the project may have given a method of this name to a library's types. */
  addsToLibraries?: (name: string, project: Project) => boolean;
}
