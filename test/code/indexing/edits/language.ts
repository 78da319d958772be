import fc from 'fast-check';

/**
 * What the property test needs to know of a language. Few names and few paths make it likely that
 * an import finds a file, and that an edit matters to another one.
 */
export interface EditableLanguage {
  /** Every path that its source files may have. */
  paths: string[];
  /** Goes at the top of a file. */
  header: fc.Arbitrary<string>;
  declaration: fc.Arbitrary<string>;
  /** Text that a save in mid-thought leaves behind. */
  broken: fc.Arbitrary<string>;
  /** The contents that each of its manifests may have, by path. */
  manifests: Record<string, string[]>;
  /** The kinds of edge that must arise between files, where the language lacks some of the usual. */
  edgeKinds?: string[];
}

export const FOLDERS = ['app', 'lib', 'lib/core'];

export const oneOf = (...choices: string[]) => fc.constantFrom(...choices);

/** A template in which each hole is drawn on its own. */
export function text(parts: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]) {
  return fc.tuple(...holes).map((values) => String.raw({ raw: parts }, ...values));
}

export const lines = (line: fc.Arbitrary<string>) =>
  fc.array(line, { minLength: 1, maxLength: 3 }).map((each) => each.join('\n'));
