import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf8' | 'latin1' | 'utf-16le' | 'utf-16be';

const BEYOND_LATIN_1 = /[^\0-\xff]/;

/**
 * Reads a file as people save it: UTF-8 with or without a BOM, UTF-16 with one, or Latin-1.
 * Every kind of line end becomes `\n`.
 */
export function decodeText(bytes: Buffer): string {
  return withLineFeeds(decode(bytes));
}

/** Every kind of line end as `\n`. */
export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Changes a file's text, with its BOM and line ends as they are, and keeps its encoding. */
export function rewriteText(bytes: Buffer, change: (text: string) => string): Buffer {
  const encoding = encodingOf(bytes);
  const changed = change(exactText(bytes, encoding));
  const hasOutgrown = encoding === 'latin1' && BEYOND_LATIN_1.test(changed);
  return encodeText(changed, hasOutgrown ? 'utf8' : encoding);
}

export function encodingOf(bytes: Buffer): Encoding {
  return utf16EncodingOf(bytes) ?? (isUtf8(bytes) ? 'utf8' : 'latin1');
}

/** With its BOM, and its line ends as they are. */
export function exactText(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf8' || encoding === 'latin1') return bytes.toString(encoding);
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf-16le').swap16();
  return Buffer.from(text, encoding);
}

export function utf16EncodingOf(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return undefined;
}

function decode(bytes: Buffer): string {
  const utf16 = utf16EncodingOf(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.toString('utf8', 3);
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}

/** The line, from 1, that holds this offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** How many bytes a value takes in an answer. */
export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** How its first line ends, which is how a line that is added to it should. */
export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}
