import type { SymbolKind } from '../model';
import type { Declaration } from './declaration';
import type { Expression } from './expression';
import type { HttpSite } from './http-sites';

/** All that one file says on its own. It is plain JSON, and follows from path and content alone. */
export interface FileFacts {
  /** The id of its language or, for a file that is not code, of its format. */
  language: string;
  /** Parents before children, and fields last. The first is the module. */
  symbols: SymbolFact[];
  /** The first is the module. Locals that nothing depends on are left out. */
  declarations: Declaration[];
  expressions: Expression[];
  uses: Use[];
  /** Where types match by structure. Go's arguments are listed only below the line of their call. */
  conversions?: Conversion[];
  http?: HttpSite[];
  /** For each symbol. */
  complexity?: number[];
  idioms?: IdiomCounts;
  /** Where its comments and strings are. See `packRegions`. */
  regions?: number[];
  /** For each symbol, the names of its local variables, with a space between them. */
  locals?: string[];
  /** Its text must be masked before any of it is stored. */
  hasSecrets?: true;
  /** What a manifest says, in the shape that its language gives it. */
  manifest?: unknown;
  /** Keys under which other files can find this one, such as a package's name. */
  provides: string[];
  /** Syntax errors and the like. What did parse is still listed. */
  problems: Problem[];
}

export interface SymbolFact {
  /** The qualified name, made unique in the file. Empty for the module. */
  key: string;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  /** An index into `symbols`, or -1 for the module. */
  parent: number;
  startLine: number;
  endLine: number;
  /** Where the doc comment above it begins; `startLine` when there is none. */
  docLine: number;
  signature: string;
  /** The first paragraph of its doc comment or docstring. */
  doc: string;
  exported: boolean;
  /** A method that is used like a field. */
  isProperty?: boolean;
  /** Marked as a test, or inside something that is, whatever its file is. */
  isTest?: boolean;
}

/** `opaque` text may name a symbol although no edge says so: a string, a macro, broken code. */
export const REGION = { comment: 0, opaque: 1 } as const;
export type RegionKind = (typeof REGION)[keyof typeof REGION];

export interface Problem {
  line: number;
  message: string;
}

export type UseKind =
  | 'calls'
  | 'imports'
  | 'extends'
  | 'implements'
  | 'uses_type'
  /** Of any symbol. These two become `reads` and `writes` if it is a field. */
  | 'references'
  | 'assigns'
  /** Of a field or another value, never of a function or a type. */
  | 'reads'
  | 'writes';

/** A site that becomes an edge if its expression leads to a symbol. */
export type Use<E = number> = [kind: UseKind, expression: E, fromSymbol: number, line: number];

/** A value that must fit a type, as one that is returned or assigned must. It makes no edge. */
export type Conversion<E = number> = [value: E, type: E, fromSymbol: number, line: number];

/** How often a file makes each choice, by idiom. */
export type IdiomCounts = Record<string, Record<string, number>>;
