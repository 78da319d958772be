import hljs from 'highlight.js/lib/core';
import javascript from 'highlight.js/lib/languages/javascript';
import python from 'highlight.js/lib/languages/python';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import { capitalised } from '../wording';

// Each grammar lists its usual file extensions as aliases. JSX is highlighted by `xml`.
for (const [name, grammar] of Object.entries({ javascript, python, typescript, xml })) {
  hljs.registerLanguage(name, grammar);
}
hljs.registerAliases(['pyi', 'pyw'], { languageName: 'python' });

/** The name under which highlight.js knows this file's language, if it does. */
export function grammarFor(filePath: string): string | undefined {
  const extension = filePath.slice(filePath.lastIndexOf('.') + 1);
  return hljs.getLanguage(extension) ? extension : undefined;
}

/** `TypeScript` for `typescript`. An id that is only a grammar's alias is an extension: `TSX`. */
export function languageName(id: string): string {
  const name = hljs.getLanguage(id)?.name;
  if (!name) return capitalised(id);
  return hljs.listLanguages().includes(id) ? name : id.toUpperCase();
}
