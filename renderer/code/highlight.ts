import hljs from 'highlight.js/lib/core';
import { grammarFor } from './grammars';

export type TokenRole = 'plain' | 'keyword' | 'string' | 'comment' | 'callable' | 'type' | 'value';

export interface Token {
  text: string;
  role: TokenRole;
}

/** Beyond this, highlighting would hold up the window for longer than colour is worth. */
const MAX_HIGHLIGHTED_CHARACTERS = 300_000;

/** By the classes that highlight.js gives a span. Any other span keeps the role around it. */
const ROLES: Record<string, TokenRole> = {
  'hljs-keyword': 'keyword',
  'hljs-variable language_': 'keyword',
  'hljs-string': 'string',
  'hljs-regexp': 'string',
  'hljs-subst': 'plain',
  'hljs-comment': 'comment',
  'hljs-title function_': 'callable',
  'hljs-meta': 'callable',
  'hljs-title class_': 'type',
  'hljs-title class_ inherited__': 'type',
  'hljs-type': 'type',
  'hljs-name': 'type',
  'hljs-number': 'value',
  'hljs-literal': 'value',
  'hljs-variable constant_': 'value',
};

const ENTITIES: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#x27;': "'",
};

/** The tokens of each line. They are drawn as text, so source never reaches the page as markup. */
export function highlight(source: string, filePath: string): Token[][] {
  const text = source.replaceAll('\r\n', '\n');
  const language =
    text.length <= MAX_HIGHLIGHTED_CHARACTERS ? grammarFor(filePath, text) : undefined;
  if (!language) return splitLines([{ text, role: 'plain' }]);
  return splitLines(tokensOf(hljs.highlight(text, { language, ignoreIllegals: true }).value));
}

/** highlight.js writes nothing but spans and escaped text. */
function tokensOf(markup: string): Token[] {
  const tokens: Token[] = [];
  const open: TokenRole[] = [];
  for (const [, classes, text] of markup.matchAll(/<span class="([^"]*)">|<\/span>|([^<]+)/g)) {
    const role = open.at(-1) ?? 'plain';
    if (text !== undefined) tokens.push({ text: unescaped(text), role });
    else if (classes !== undefined) open.push(ROLES[classes] ?? role);
    else open.pop();
  }
  return tokens;
}

function unescaped(text: string): string {
  return text.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity);
}

function splitLines(tokens: Token[]): Token[][] {
  let line: Token[] = [];
  const lines = [line];
  for (const { text, role } of tokens) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push((line = []));
      if (part !== '') line.push({ text: part, role });
    }
  }
  return lines;
}
