import type { GrammarName } from '../../../native/grammars';
import type { Problem } from '../extraction/facts';
import type { FileReader, Visitors } from '../extraction/file-reader';

export type Language = SourceLanguage | ManifestLanguage;

/** How to read one language. The engine knows languages only through this. */
export interface SourceLanguage {
  id: string;
  title: string;
  /** Languages of one family can call each other. */
  family: string;
  isManifest?: false;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Paths that hold tests by this language's own conventions. */
  testPaths?: RegExp;
  constructorNames: readonly string[];
  /** Names are public without saying so, and so being public does not mark a library's interface. */
  publicByDefault?: true;
  grammar: GrammarName;
  /** Rewrites what the grammar cannot parse. Every line must keep its number. */
  prepare?: (text: string) => string;
  visitors: Visitors;
  /** Visits the root, and does whatever a file needs before and after that. */
  readFile: (file: FileReader) => void;
  rules: ResolutionRules;
}

/** A file that holds no symbols, but says how imports resolve. */
export interface ManifestLanguage {
  id: string;
  family: string;
  isManifest: true;
  paths: RegExp;
  constructorNames?: undefined;
  /** Keeps only what resolution needs, since such files can hold secrets. */
  read: (text: string, path: string) => ManifestFacts;
}

export interface ManifestFacts {
  manifest: unknown;
  provides?: string[];
  problems?: Problem[];
}

/** Where a language's names and members differ from another's. */
export interface ResolutionRules {
  /** Finds what an import specifier names. The answer may depend only on `project`. */
  locate: (specifier: string, from: string, project: Project) => ModuleTarget;
  /** Finds a module that is reached as a member of another, as `os.path` is. */
  submodule?: (parent: ModuleAddress, name: string, project: Project) => ModuleAddress | undefined;
  /** Whether a wildcard import or export leaves this name behind. */
  wildcardSkips?: (name: string) => boolean;
  /** A type and a value may share a name, and the place of use says which is meant. */
  separatesTypes?: boolean;
  /** Overloads are symbols of their own, and a subtype adds to those that it inherits. */
  overloadsAreSymbols?: boolean;
  /** A call must give the names of the parameters, in order. See `labels.ts`. */
  labelsArguments?: boolean;
  /** An extension can add bases to a type, as its `CONFORMED` member. */
  extensionsConform?: boolean;
  /** A class and its instances see none of each other's methods. */
  separatesStatics?: boolean;
  /** A package's members are seen through the files that a file includes. See `linkage.ts`. */
  linksByInclusion?: boolean;
  /** Namesakes in a package are rivals from different builds, and the nearest one is meant. */
  namesAreUnique?: boolean;
  /** One list holds a class's base and its interfaces, so only the target tells the edge's kind. */
  mixesBases?: boolean;
  /** The prelude type from which every other inherits. With one, types match by name alone. */
  rootType?: string;
  /** The files that importing a package depends on. */
  filesOf?: (packageKey: string, project: Project) => readonly string[];
  /** Where several files define one name: whether `other` is the one compiled with `from`. */
  isBuiltWith?: (from: string, other: string, project: Project) => boolean;
  /** A type implements every interface whose methods it has, and embedding overrides nothing. */
  isStructural?: boolean;
  /** Of two inherited members, the one that is fewer steps away wins. */
  nearestBaseWins?: boolean;
  /** Calling a type converts to it; only `new` constructs. */
  callsConvert?: boolean;
  /** A library hands out only its own types, unless it is given one of the project's. */
  librariesAreClosed?: boolean;
  /** The member through which a value offers another's members as its own. */
  forwardsTo?: string;
  /** Whether the project may have given a method of this name to a library's types. */
  addsToLibraries?: (name: string, project: Project) => boolean;
  /** The method that makes an object callable. */
  callMethod?: string;
  /** Methods that stand in for a `Protocol` member, each called on the last one's result. */
  protocols?: Record<string, readonly string[]>;
  /** The standard types through which the project's own values flow. See `prelude.ts`. */
  prelude: string;
  /** Other names that are always in scope, and never the project's own. */
  globals: ReadonlySet<string>;
}

/** One file, or the key of a package that several files share. */
export type ModuleAddress = { file: string } | { package: string };

/** `unknown` may be the project's own code, behind an alias that Cairn cannot follow. */
export type ModuleTarget = ModuleAddress | 'external' | 'unknown';

/** A checkout as import rules see it. Each question is remembered, to know when to ask again. */
export interface Project {
  /** The name of the checkout's folder. */
  readonly rootName: string;
  hasFile(path: string): boolean;
  /** Whether any file provides this key. */
  hasKey(key: string): boolean;
  /** The files that provide this key, sorted. */
  providers(key: string): readonly string[];
  manifest(path: string): unknown;
}

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
