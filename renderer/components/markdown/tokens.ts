import { Marked, type MarkedToken, type Token } from 'marked';

/** `[[target]]`, with what stands between the brackets. */
export interface WikiLink {
  type: 'wikilink';
  raw: string;
  text: string;
}

export type MarkdownToken = MarkedToken | WikiLink;

/** The places in the window that a text may lead to. It can lead nowhere else. */
export interface Destinations {
  /** Without `href`, the link is broken. Undefined for brackets that are no link. */
  wikiLink?: (written: string) => { href?: string; label: string } | undefined;
  /** For a name in backticks. */
  code?: (name: string) => string | undefined;
}

/** Reading a longer text would hold up the window. */
const MOST_CHARACTERS = 100_000;

const reader = new Marked({
  extensions: [
    {
      name: 'wikilink',
      level: 'inline',
      start: (source) => source.indexOf('[['),
      tokenizer(source) {
        const [raw, text] = /^\[\[([^[\]\n]{1,500})\]\]/.exec(source) ?? [];
        return raw ? { type: 'wikilink', raw, text } : undefined;
      },
    },
  ],
});

/** Undefined for a text that is too long or too deeply nested, which is then shown as it is. */
export function tokensOf(text: string): Token[] | undefined {
  if (text.length > MOST_CHARACTERS) return undefined;
  try {
    return reader.lexer(text);
  } catch {
    return undefined;
  }
}
