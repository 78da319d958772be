import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export interface Grammar {
  /** The npm package, which holds a prebuilt binding, a WebAssembly build, or both. */
  package: string;
  /** The WebAssembly build's path in the package. */
  wasm: string;
  /** Which export of the binding, when the package holds several grammars. */
  member?: string;
}

export const GRAMMARS = {
  javascript: { package: 'tree-sitter-javascript', wasm: 'tree-sitter-javascript.wasm' },
  python: { package: 'tree-sitter-python', wasm: 'tree-sitter-python.wasm' },
  tsx: { package: 'tree-sitter-typescript', wasm: 'tree-sitter-tsx.wasm', member: 'tsx' },
  typescript: {
    package: 'tree-sitter-typescript',
    wasm: 'tree-sitter-typescript.wasm',
    member: 'typescript',
  },
} satisfies Record<string, Grammar>;

export type GrammarName = keyof typeof GRAMMARS;

/** Found by hand, because a package's `exports` may hide its files from `require.resolve`. */
export function grammarFolder(grammar: Grammar): string {
  const searched = createRequire(import.meta.url).resolve.paths(grammar.package) ?? [];
  const folder = searched.map((modules) => join(modules, grammar.package)).find(existsSync);
  if (!folder) throw new Error(`The package ${grammar.package} is missing. Install Cairn again.`);
  return folder;
}
