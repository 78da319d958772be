import hljs from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import css from 'highlight.js/lib/languages/css';
import dart from 'highlight.js/lib/languages/dart';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import kotlin from 'highlight.js/lib/languages/kotlin';
import php from 'highlight.js/lib/languages/php';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import swift from 'highlight.js/lib/languages/swift';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import { capitalised } from '../wording';

const GRAMMARS = {
  bash,
  c,
  cpp,
  csharp,
  css,
  dart,
  go,
  java,
  javascript,
  kotlin,
  php,
  python,
  ruby,
  rust,
  swift,
  typescript,
  xml,
};

/** The file extensions that a grammar does not itself list as aliases. */
const MORE_EXTENSIONS = {
  bash: ['ksh'],
  cpp: ['inl', 'ipp', 'tpp', 'cppm', 'ixx', 'ino', 'cu', 'cuh'],
  php: ['phtml'],
  python: ['pyi', 'pyw', 'wsgi', 'ipynb'],
  ruby: ['rake', 'ru', 'jbuilder'],
  xml: ['svelte', 'vue'],
};

/** The languages whose name is more than their id with a capital. */
const NAMES: Record<string, string> = {
  cpp: 'C++',
  csharp: 'C#',
  javascript: 'JavaScript',
  php: 'PHP',
  tsx: 'TSX',
  typescript: 'TypeScript',
};

for (const [name, grammar] of Object.entries(GRAMMARS)) hljs.registerLanguage(name, grammar);
for (const [languageName, extensions] of Object.entries(MORE_EXTENSIONS)) {
  hljs.registerAliases(extensions, { languageName });
}

/** The name under which highlight.js knows this source's language, if it does. */
export function grammarFor(filePath: string, source: string): string | undefined {
  const extension = filePath.slice(filePath.lastIndexOf('.') + 1);
  const grammar = hljs.getLanguage(extension);
  // A symbol from a component's script comes without the markup around it.
  if (grammar === hljs.getLanguage('xml') && !source.trimStart().startsWith('<'))
    return 'typescript';
  return grammar && extension;
}

export function languageName(id: string): string {
  return NAMES[id] ?? capitalised(id);
}
