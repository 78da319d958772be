import { Lexer, Marked, type MarkedToken, type Token } from 'marked';

export interface Block {
  /** As written, without the blank lines around it. */
  text: string;
  heading?: { level: number; title: string };
}

const off = (): undefined => undefined;

/** Only structure and code matter here. Emphasis and links are slow on some texts, and HTML hides what is in it. */
const { defaults: OPTIONS } = new Marked({
  gfm: false,
  tokenizer: { def: off, html: off, tag: off, link: off, reflink: off, emStrong: off },
});

/** Most notes have none of these, and skip the lexer. */
const MAY_HAVE_CODE_BLOCK = /```|~~~|\t| {4}/;
const MAY_HAVE_HEADING = /^ {0,3}(?:#|=+\s*$|-+\s*$)/m;

/** Headings, and what stands between blank lines. A list or a block of code is one, whatever it holds. */
export function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const token of blockTokens(markdown)) {
    if (token.type === 'heading' && !token.text.includes('\n')) {
      blocks.push({ text: token.raw, heading: { level: token.depth, title: token.text } });
      open = undefined;
    } else if (open) open.text += token.raw;
    else if (token.type !== 'space') blocks.push((open = { text: token.raw }));
    if (open && /\n[ \t]*\n$/.test(open.text.slice(-80))) open = undefined;
  }
  return blocks.map((block) => ({ ...block, text: block.text.trimEnd() }));
}

export function headingsOf(markdown: string): string[] {
  if (!MAY_HAVE_HEADING.test(markdown)) return [];
  return blocksOf(markdown).flatMap(({ heading }) => heading?.title || []);
}

/** Code spans stay. A list or a quote that held a block loses its markers. */
export function withoutCodeBlocks(markdown: string): string {
  return replacingCodeBlocks(markdown, () => '\n');
}

/** For text that is to be put on one line, where a fence would mean nothing. */
export function withCodeAsSpans(markdown: string): string {
  return replacingCodeBlocks(markdown, (code) =>
    code.trim() === '' || code.includes('`') ? `${code}\n` : `\`${code.trim()}\`\n`,
  );
}

function replacingCodeBlocks(markdown: string, replace: (code: string) => string): string {
  if (!MAY_HAVE_CODE_BLOCK.test(markdown)) return markdown;
  const prose = (token: MarkedToken): string => {
    if (token.type === 'code') return replace(token.text);
    const hasCode = leavesOf([token]).some(({ type }) => type === 'code');
    return hasCode ? childrenOf(token).map(prose).join('\n') : token.raw;
  };
  return blockTokens(markdown).map(prose).join('');
}

/** What stands in backticks, outside blocks of code. */
export function codeSpansOf(markdown: string): string[] {
  if (!markdown.includes('`')) return [];
  return codeOf(markdown).flatMap((token) => (token.type === 'codespan' ? token.text : []));
}

/** The matches of a global pattern that begin outside code blocks and spans. */
export function matchesInProse(markdown: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [...markdown.matchAll(pattern)];
  if (matches.length === 0) return matches;
  if (!markdown.includes('`') && !MAY_HAVE_CODE_BLOCK.test(markdown)) return matches;
  // Tokens have no offsets, so each match carries its number through the lexer, between noncharacters.
  let count = 0;
  const numbered = markdown.replace(pattern, (match) => `\ufdd0${count++}\ufdd1${match}`);
  const inCode = new Set(codeOf(numbered).flatMap(({ raw }) => raw.match(/(?<=\ufdd0)\d+/g) ?? []));
  return matches.filter((_, index) => !inCode.has(String(index)));
}

/** Like `replace` with a global pattern, but code and every other character stay as they are. */
export function replaceInProse(
  markdown: string,
  pattern: RegExp,
  replacement: (match: RegExpExecArray) => string,
): string {
  let [result, end] = ['', 0];
  for (const match of matchesInProse(markdown, pattern)) {
    result += markdown.slice(end, match.index) + replacement(match);
    end = match.index + match[0].length;
  }
  return result + markdown.slice(end);
}

function codeOf(markdown: string): MarkedToken[] {
  return leavesOf(blockTokens(markdown)).flatMap((token) => {
    if (token.type === 'code') return token;
    if (!token.raw.includes('`')) return [];
    const inline = Lexer.lexInline(token.raw, { ...OPTIONS }) as MarkedToken[];
    return inline.filter(({ type }) => type === 'codespan');
  });
}

function blockTokens(markdown: string): MarkedToken[] {
  const text = markdown.replace(/\r\n?/g, '\n');
  try {
    return new Lexer({ ...OPTIONS }).blockTokens(text, []) as MarkedToken[];
  } catch (error) {
    // Quotes or lists nested deeper than the call stack goes.
    if (error instanceof RangeError) return [{ type: 'text', raw: text, text }];
    throw error;
  }
}

function leavesOf(tokens: MarkedToken[]): MarkedToken[] {
  return tokens.flatMap((token) => {
    const children = childrenOf(token);
    return children.length > 0 ? leavesOf(children) : token;
  });
}

function childrenOf(token: MarkedToken): MarkedToken[] {
  let children: Token[] = [];
  if (token.type === 'list') children = token.items;
  if (token.type === 'list_item' || token.type === 'blockquote') children = token.tokens;
  return children as MarkedToken[];
}
