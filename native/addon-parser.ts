import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { grammarFolder, type Grammar } from './grammars';
import { ADDON_PATH, PLATFORM } from './kernel-choice';
import { SyntaxTree } from './syntax-tree';
import { vocabularyOf } from './vocabulary';

/** What addon/binding.c exports. */
export interface Addon {
  /** Throws unless `language` comes from a grammar's binding, in a version the addon reads. */
  open(language: unknown): { handle: object; types: string[]; fields: string[] };
  parse(handle: object, text: string): Int32Array;
  /** Kills this process once its standard input closes. False if it cannot watch for that. */
  endWithParent(): boolean;
  /** Gives the system the pages that C's allocator holds free. It touches no grammar. */
  trimHeaps(): void;
}

interface Binding {
  language?: unknown;
  [member: string]: unknown;
}

const load = createRequire(import.meta.url);

/** Undefined when the grammar has no binding that works on this machine. */
export function nativeParser(
  addon: Addon,
  grammar: Grammar,
): ((text: string) => SyntaxTree) | undefined {
  try {
    const { handle, ...names } = addon.open(prebuiltLanguage(grammar));
    const vocabulary = vocabularyOf(names);
    return (text) => new SyntaxTree(text, addon.parse(handle, text), vocabulary);
  } catch {
    return undefined;
  }
}

/** Undefined when the addon was not built, or was built for another system. */
export function loadAddon(): Addon | undefined {
  try {
    return load(ADDON_PATH) as Addon;
  } catch {
    return undefined;
  }
}

/** Skips the package's own entry point, which also reads large descriptions of its nodes. */
function prebuiltLanguage(grammar: Grammar): unknown {
  const folder = join(grammarFolder(grammar), 'prebuilds', PLATFORM);
  const file = readdirSync(folder).find((name) => name.endsWith('.node'));
  if (!file) return undefined;
  const binding = load(join(folder, file)) as Binding;
  return (grammar.member ? (binding[grammar.member] as Binding) : binding).language;
}
