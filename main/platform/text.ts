import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { CairnError } from './errors';

/** What stands in a text for bytes that did not decode. */
export const REPLACEMENT = '\uFFFD';

/**
 * Reads a file as the WHATWG standard does: by its BOM, and otherwise as UTF-8 or as its format
 * declares. Nothing is guessed. Every kind of line end becomes `\n`.
 */
export function decodeText(bytes: Buffer, declared?: string): string {
  return withLineFeeds(legacyHookDecode(bytes, declared));
}

/** For text that is to be stored, which must not lose letters on the way. */
export function decodeExactly(bytes: Buffer, name: string): string {
  requireExact(bytes, name);
  return decodeText(bytes);
}

/** Every kind of line end as `\n`. */
export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function linesWithEnds(text: string): string[] {
  return text.match(/[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n/g) ?? [];
}

/** Changes a file's text, with its BOM and line ends as they are, and keeps its encoding. */
export function rewriteText(
  bytes: Buffer,
  change: (text: string) => string,
  name?: string,
): Buffer {
  const text = savedText(bytes);
  const changed = change(text);
  if (changed === text) return bytes;
  requireExact(bytes, name);
  return encodedLike(bytes, changed);
}

/** With its BOM, and its line ends as they are. */
export function savedText(bytes: Buffer): string {
  return (hasBom(bytes) ? '\uFEFF' : '') + legacyHookDecode(bytes);
}

export function hasBom(bytes: Buffer): boolean {
  return getBOMEncoding(bytes) !== null;
}

/** Whether the text gives these bytes again. A file may hold a replacement character of its own. */
export function decodesExactly(bytes: Buffer): boolean {
  return encodedLike(bytes, savedText(bytes)).equals(bytes);
}

/** For an answer that gives the text of these bytes. */
export function decodingWarning(bytes: Buffer, name = 'The file'): string | undefined {
  if (decodesExactly(bytes)) return undefined;
  return `${notValid(bytes, name)}: ${REPLACEMENT} marks bytes that did not decode. Save it as UTF-8.`;
}

/** Text that did not decode exactly is never written back, as that would destroy those bytes. */
export function requireExact(bytes: Buffer, name = 'The file'): void {
  if (decodesExactly(bytes)) return;
  const message = `${notValid(bytes, name)}, so its text cannot be decoded exactly.`;
  throw new CairnError(
    'unreadable',
    message,
    'Save it as UTF-8, then try again. Nothing was written.',
  );
}

/** For an edit whose new text was read from another file, or from an earlier version of this one. */
export function refuseUndecoded(before: string, after: string, name: string): string {
  if (!after.includes(REPLACEMENT) || before.includes(REPLACEMENT)) return after;
  const message = `The text for ${name} has ${REPLACEMENT} in place of bytes that were not valid UTF-8.`;
  throw new CairnError(
    'unreadable',
    message,
    'Put the lost letters in by hand. Nothing was written.',
  );
}

function notValid(bytes: Buffer, name: string): string {
  return `${name} is not valid ${(getBOMEncoding(bytes) ?? 'utf-8').toUpperCase()}`;
}

function encodedLike(bytes: Buffer, text: string): Buffer {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf-16le').swap16();
  return Buffer.from(text, encoding);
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
