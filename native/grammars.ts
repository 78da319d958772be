import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export interface Grammar {
  /** The npm package, which holds a prebuilt binding, a WebAssembly build, or both. */
  package: string;
  /** The WebAssembly build's path in the package, if it has one. */
  wasm?: string;
  /** Which export of the binding, when the package holds several grammars. */
  member?: string;
}

export const GRAMMARS = {
  bash: { package: 'tree-sitter-bash', wasm: 'tree-sitter-bash.wasm' },
  c: { package: 'tree-sitter-c', wasm: 'tree-sitter-c.wasm' },
  cpp: { package: 'tree-sitter-cpp', wasm: 'tree-sitter-cpp.wasm' },
  csharp: { package: 'tree-sitter-c-sharp', wasm: 'tree-sitter-c_sharp.wasm' },
  dart: { package: 'tree-sitter-dart-orchard', wasm: 'tree-sitter-dart_orchard.wasm' },
  java: { package: 'tree-sitter-java', wasm: 'tree-sitter-java.wasm' },
  go: { package: 'tree-sitter-go', wasm: 'tree-sitter-go.wasm' },
  javascript: { package: 'tree-sitter-javascript', wasm: 'tree-sitter-javascript.wasm' },
  kotlin: { package: '@tree-sitter-grammars/tree-sitter-kotlin', wasm: 'tree-sitter-kotlin.wasm' },
  php: { package: 'tree-sitter-php', wasm: 'tree-sitter-php.wasm', member: 'php' },
  python: { package: 'tree-sitter-python', wasm: 'tree-sitter-python.wasm' },
  rust: { package: 'tree-sitter-rust', wasm: 'tree-sitter-rust.wasm' },
  ruby: { package: 'tree-sitter-ruby', wasm: 'tree-sitter-ruby.wasm' },
  swift: { package: 'tree-sitter-swift' },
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
