import type { GrammarName } from '../../../native/grammars';
import type { SyntaxTree } from '../../../native/syntax-tree';
import type { Problem } from '../extraction/facts';
import type { FileReader, Visitors } from '../extraction/file-reader';
import type { Layout } from './layout';
import type { ResolutionRules } from './rules';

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
  /** The names of its files that have none of those. */
  fileNames?: RegExp;
  /** The programs that a script in it names after `#!`. */
  interpreters?: RegExp;
  /** Paths that hold tests by this language's own conventions. */
  testPaths?: RegExp;
  /** The names of constructors' members and symbols. `CONSTRUCTOR` stands for the type's own. */
  constructorNames: readonly string[];
  /** Names are public without saying so, and so being public does not mark a library's interface. */
  publicByDefault?: true;
  /** A bare name never means a member: that takes `self.` or the like. */
  needsReceiver?: true;
  /** `{ save }` may make or take apart an object whose members are methods. */
  hasObjectLiterals?: true;
  /** An overload with a fixed list of parameters wins whenever it fits, however loosely. */
  triesFixedArityFirst?: true;
  /** Left out where nothing is concluded from newly written code. */
  checks?: Checks;
  grammar: GrammarName;
  /** Rewrites what the grammar cannot parse. Every line must keep its number. */
  prepare?: (text: string, parse: (text: string) => SyntaxTree) => string;
  /** What its formatters change, beyond what they do in any language. */
  layout?: Layout;
  visitors: Visitors;
  /** Visits the root, and does whatever a file needs before and after that. */
  readFile: (file: FileReader) => void;
  rules: ResolutionRules;
}

/** What is certain to fail in a language, beyond the import of something that is not there. */
export interface Checks {
  /** A call with too many or too few arguments. */
  arguments?: true;
  /** A keyword that no parameter has, by Python's rules. */
  keywords?: true;
  /** A bare name that no scope has. Elsewhere the runtime may supply it. */
  names?: true;
  /** A member that a type does not declare, and a class that lacks an abstract method. */
  types?: true;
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
