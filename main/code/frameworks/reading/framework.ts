import type { Draft } from '../../extraction/drafts';
import type { Call } from './call';
import type { HttpReader } from './http-reader';

/** Reads a call. It may return a router or client as the call's value, or `true` to claim it. */
export type CallReader = (http: HttpReader, call: Call) => Draft | true | undefined;

/** How one server framework or HTTP client shows in source code. */
export interface Framework {
  id: string;
  /** The families of languages in which it is used. */
  families: readonly string[];
  /** It is looked for only in files whose text matches, or whose path does. */
  mentions?: RegExp;
  paths?: RegExp;
  /** By the name of the function or method. */
  calls?: Record<string, CallReader>;
  /** Runs when the file's symbols are known, for what is declared rather than called. */
  readFile?: (http: HttpReader) => void;
}

/** The same reader for several names. */
export function forNames(names: readonly string[], read: CallReader): Record<string, CallReader> {
  return Object.fromEntries(names.map((name) => [name, read]));
}
