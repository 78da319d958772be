import { NodeHtmlMarkdown } from 'node-html-markdown';
import { decodeText, utf16EncodingOf, withLineFeeds } from '../../../../platform/text';

const NEVER = /(?!)/g;
const DECLARED_CHARSET = /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i;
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
export function decodeHtml(bytes: Buffer): string {
  const declared = DECLARED_CHARSET.exec(bytes.toString('latin1', 0, 2048))?.[1];
  const isMarked = utf16EncodingOf(bytes) !== undefined || bytes[0] === 0xef;
  if (!declared || isMarked || /^utf/i.test(declared)) return decodeText(bytes);
  try {
    return withLineFeeds(new TextDecoder(declared).decode(bytes));
  } catch {
    return decodeText(bytes);
  }
}
