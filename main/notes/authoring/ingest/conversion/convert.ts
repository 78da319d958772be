import { readFileSync } from 'node:fs';
import { CairnError, messageOf, systemCodeOf } from '../../../../platform/errors';
import { readFrontMatter } from '../../../../platform/front-matter';
import { decodeText, decodingWarning, REPLACEMENT } from '../../../../platform/text';
import { clipped } from '../../../../platform/wording';
import { chunksOf } from '../chunks';
import { withoutSecrets } from '../redaction';
import { tagsOf } from '../tags';
import type { ConversionRequest, Converted, SourceType } from './protocol';

type Warn = (warning: string) => void;
type Reader = (bytes: Buffer, name: string, warn: Warn) => string | Promise<string>;

/** Each gives Markdown, and loads its library only when it is used. */
const READERS: Record<SourceType, Reader> = {
  txt: plainText,
  md(bytes, name, warn) {
    const text = plainText(bytes, name, warn);
    const { body, warning } = readFrontMatter(text);
    return warning ? text : body;
  },
  async html(bytes, name, warn) {
    const { declaredEncodingOf, htmlToMarkdown } = await import('./html');
    return htmlToMarkdown(plainText(bytes, name, warn, declaredEncodingOf(bytes)));
  },
  pdf: async (bytes, name, warn) => (await import('./pdf')).pdfToMarkdown(bytes, name, warn),
  docx: async (bytes, name) => (await import('./docx')).docxToMarkdown(bytes, name),
};

/** Turns one file into chunks. It runs in the converter's process. */
export async function convert({ path, name, type }: ConversionRequest): Promise<Converted> {
  const warnings: string[] = [];
  let markdown: string;
  try {
    markdown = await READERS[type](readFileSync(path), name, (warning) => warnings.push(warning));
  } catch (error) {
    if (error instanceof CairnError) throw error;
    const cause = systemCodeOf(error) ?? clipped(messageOf(error), 120).replace(/\.$/, '');
    const message = `${name} cannot be read as ${type.toUpperCase()}: ${cause}.`;
    throw new CairnError('unreadable', message, 'Check that it opens, and save it again.');
  }

  const { text, count } = withoutSecrets(markdown);
  const chunks = chunksOf(text).map((chunk) => ({ ...chunk, tags: tagsOf(chunk) }));
  if (chunks.length === 0) {
    throw new CairnError('unreadable', `${name} has no text.`, 'Give a document that has some.');
  }
  return { chunks, redacted: count, warnings };
}

function plainText(bytes: Buffer, name: string, warn: Warn, declared?: string): string {
  const text = decodeText(bytes, declared);
  const warning = text.includes(REPLACEMENT) && decodingWarning(bytes, name);
  if (warning) warn(warning);
  if (!text.includes('\0')) return text;
  throw new CairnError('unreadable', `${name} is binary, not text.`, 'Check the end of its name.');
}
