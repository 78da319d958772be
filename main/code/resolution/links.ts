import type { HttpSite } from '../extraction/http-sites';
import type { EdgeKind } from '../model';

/** What resolving one file gives. */
export interface FileLinks {
  edges: Link[];
  unresolved: UnresolvedCall[];
  accesses: UnresolvedAccess[];
  http: HttpSite<string>[];
  /** Hashes of all that the resolver looked up. The links hold until one of these changes. */
  reads: Uint32Array;
}

export const NO_LINKS: FileLinks = {
  edges: [],
  unresolved: [],
  accesses: [],
  http: [],
  reads: new Uint32Array(),
};

export interface SymbolAddress {
  path: string;
  /** An index into that file's `symbols`. */
  symbol: number;
}

export interface Link {
  from: SymbolAddress;
  to: SymbolAddress;
  kind: EdgeKind;
  line: number;
  confirmed: boolean;
}

export interface UnresolvedCall {
  /** An index into the file's `symbols`. */
  from: number;
  name: string;
  line: number;
  hasReceiver: boolean;
}

/** `receiver.name` where nothing is called, and the receiver's type is unknown. */
export interface UnresolvedAccess {
  /** An index into the file's `symbols`. */
  from: number;
  name: string;
  line: number;
  kind: 'reads' | 'writes';
  /** What the receiver is called, or empty. */
  receiver: string;
}
