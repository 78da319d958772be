import type { Draft, DraftDeclaration } from '../../extraction/drafts';
import type { Annotation } from './annotations';
import type { Call } from './call';
import type { ControllerStyle } from './controllers';
import type { FrameworkReader } from './reader';

/** Reads a call. It may give it a router or client, or another `value`, or claim it with `true`. */
export type CallReader = (
  reader: FrameworkReader,
  call: Call,
) => Draft | { value: Draft } | true | void;

export type AnnotationReader = (
  reader: FrameworkReader,
  bearer: DraftDeclaration,
  annotation: Annotation,
) => void;

/** How one framework or library shows in source code. */
export interface Framework {
  id: string;
  /** The families of languages in which it is used. */
  families: readonly string[];
  /** What its types and functions give, in the notation of `preludeOf`, under these imports. */
  library?: { modules: RegExp; types: string };
  /** All below is looked for only in files whose text matches, and whose path does. */
  mentions?: RegExp;
  paths?: RegExp;
  /** By the name of the function or method. */
  calls?: Record<string, CallReader>;
  /** By the last name of the annotation, decorator or attribute. */
  annotations?: Record<string, AnnotationReader>;
  /** How annotations make the methods of a class routes. */
  controllers?: ControllerStyle;
  /** The names of the functions and methods that its runtime calls. */
  callbacks?: RegExp;
  /** Runs when the file's symbols are known, for whatever else is declared rather than called. */
  readFile?: (reader: FrameworkReader) => void;
}

/** The same reader for several names, given as a list or with spaces between them. */
export function forNames<Reader = CallReader>(
  names: readonly string[] | string,
  read: NoInfer<Reader>,
): Record<string, Reader> {
  const all = typeof names === 'string' ? names.trim().split(/\s+/) : names;
  return Object.fromEntries(all.map((name) => [name, read]));
}

/** Lines of a library's description for members that share one signature. */
export function alike(names: string, signature: string, modifier = ''): string {
  return Object.keys(forNames(names, () => {}))
    .map((name) => `${modifier} ${name}${signature};`)
    .join('');
}
