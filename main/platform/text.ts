import { isUtf8 } from 'node:buffer';

/**
 * Reads a file as people save it: UTF-8 with or without a BOM, UTF-16 with one, or Latin-1.
 * Every kind of line end becomes `\n`.
 */
export function decodeText(bytes: Buffer): string {
  const text = decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Changes a file's text, with its BOM and line ends as they are, and keeps its encoding. */
export function rewriteText(bytes: Buffer, change: (text: string) => string): Buffer {
  const utf16 = utf16EncodingOf(bytes);
  if (utf16) {
    const text = new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes);
    const changed = Buffer.from(change(text), 'utf16le');
    return utf16 === 'utf-16be' ? changed.swap16() : changed;
  }
  if (isUtf8(bytes)) return Buffer.from(change(bytes.toString('utf8')));
  const changed = change(bytes.toString('latin1'));
  return Buffer.from(changed, /[^\0-\xff]/.test(changed) ? 'utf8' : 'latin1');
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

/** How many bytes a value takes in an answer. */
export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
