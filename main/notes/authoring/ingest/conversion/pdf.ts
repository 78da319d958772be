import { getDocumentProxy } from 'unpdf';
import { Tally } from '../../../../platform/collections';
import { CairnError } from '../../../../platform/errors';
import { counted } from '../../../../platform/wording';

interface Line {
  text: string;
  /** That of its longest run of letters. */
  size: number;
  /** From the foot of the page. */
  height: number;
}

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** These two are multiples of the size of the body's letters. */
const HEADING_SIZE = 1.15;
const PARAGRAPH_GAP = 1.7;
const MAX_HEADING_LENGTH = 120;

/** A PDF has only letters and places: larger ones are taken as headings, and gaps as paragraphs. */
export async function pdfToMarkdown(
  bytes: Buffer,
  name: string,
  warn: (warning: string) => void,
): Promise<string> {
  const pdf = await open(bytes, name);
  const pages: Line[][] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await linesOf(pdf, number));
  } finally {
    await pdf.destroy();
  }

  const blank = pages.filter((lines) => lines.length === 0).length;
  if (blank === pages.length) {
    const message = `${name} has no text that can be read: it is probably scanned.`;
    throw new CairnError('unreadable', message, 'Run it through OCR, and ingest the result.');
  }
  if (blank > 0) warn(`${name} has ${counted(blank, 'page')} with no text, perhaps scanned.`);

  const letters = new Tally<number>();
  for (const { size, text } of pages.flat()) letters.add(size, text.length);
  const bodySize = letters.ranked()[0]![0];
  const headingSizes = [...letters.keys()].filter((size) => size >= bodySize * HEADING_SIZE);
  headingSizes.sort((a, b) => b - a);
  return (
    pages
      // Smaller letters, as of code in a sentence, are part of the body.
      .map((lines) =>
        lines.map((line) =>
          headingSizes.includes(line.size) ? line : { ...line, size: bodySize },
        ),
      )
      .flatMap(paragraphsOf)
      .map(({ text, size }) => {
        const level = Math.min(6, headingSizes.indexOf(size) + 1);
        const isHeading = level > 0 && text.length <= MAX_HEADING_LENGTH;
        if (isHeading) return `${'#'.repeat(level)} ${text.replaceAll('\n', ' ')}`;
        // A comment in a listing of code is no heading.
        return text.replace(/^#/gm, '\\#');
      })
      .join('\n\n')
  );
}

async function open(bytes: Buffer, name: string): Promise<Pdf> {
  try {
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, isEvalSupported: false });
  } catch (error) {
    if ((error as Error).name !== 'PasswordException') throw error;
    const fix = 'Save a copy without the password, and ingest that.';
    throw new CairnError('unreadable', `${name} is encrypted, and needs a password.`, fix);
  }
}

async function linesOf(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  const lines: Line[] = [];
  let line: Line | undefined;
  let longest = 0;
  for (const item of items.filter((each) => 'str' in each)) {
    if (item.str.trim() !== '') {
      const size = Math.round(item.height * 2) / 2;
      if (!line) lines.push((line = { text: '', size, height: Number(item.transform[5]) }));
      if (line.text === '' || item.str.length > longest)
        [line.size, longest] = [size, item.str.length];
    }
    if (line) line.text += item.str;
    if (item.hasEOL) line = undefined;
  }
  return lines;
}

function paragraphsOf(lines: readonly Line[]): Line[] {
  const paragraphs: Line[] = [];
  for (const line of lines) {
    const last = paragraphs.at(-1);
    const isNext = last && Math.abs(last.height - line.height) <= line.size * PARAGRAPH_GAP;
    if (!isNext || last.size !== line.size) {
      paragraphs.push({ ...line });
      continue;
    }
    const isHyphenated = /\p{Ll}-$/u.test(last.text.slice(-2)) && /^\p{Ll}/u.test(line.text);
    last.text = isHyphenated ? last.text.slice(0, -1) + line.text : `${last.text}\n${line.text}`;
    last.height = line.height;
  }
  return paragraphs;
}
