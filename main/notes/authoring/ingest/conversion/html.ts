// Adds the multi-byte encodings to the decoder.
import '@exodus/bytes/encoding.js';
import sniff from 'html-encoding-sniffer';
import { NodeHtmlMarkdown } from 'node-html-markdown';

const NEVER = /(?!)/g;
const DOCTYPE = /<(!doctype|\?xml)[^>]*>/gi;

export function htmlToMarkdown(html: string): string {
  return NodeHtmlMarkdown.translate(html.replace(DOCTYPE, ''), {
    ignore: ['NAV', 'NOSCRIPT', 'SVG', 'TEMPLATE', 'IFRAME', 'BUTTON', 'TITLE'],
    bulletMarker: '-',
    maxConsecutiveNewlines: 2,
    // Chunks are searched and read as plain text, where `max\_size` would be a different name.
    globalEscape: [NEVER, ''],
    lineStartEscape: [/^(\s*)(#{1,6}\s)/gm, '$1\\$2'],
  });
}

/** A page may name an encoding of its own, such as Shift JIS. */
export function declaredEncodingOf(bytes: Buffer): string {
  return sniff(bytes, { defaultEncoding: 'utf-8' });
}
