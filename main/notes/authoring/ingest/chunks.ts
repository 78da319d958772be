import { blocksOf, type Block } from '../../../platform/markdown';

export interface Chunk {
  /** The headings that it stands under, outermost first. */
  headings: string[];
  text: string;
}

export const MAX_WORDS = 800;
/** Bounds text that has few spaces, such as Chinese or a table of figures. */
const MAX_CHARACTERS = 12_000;

/** Where an overlong paragraph is cut, the most natural place first. Each keeps every character. */
const SEAMS = [/(?<=[.!?]\s|[。！？])/, /(?<=\n)/, /(?<=\s)(?=\S)/];

/** Splits Markdown at headings, and then at paragraphs. Code in fences holds neither. */
export function chunksOf(markdown: string): Chunk[] {
  const chunks: Chunk[] = [];
  let trail: NonNullable<Block['heading']>[] = [];
  let section: string[] = [];
  let hasBody = false;
  const endSection = (): void => {
    const headings = trail.map(({ title }) => title);
    for (const text of packed(section)) chunks.push({ headings, text });
    section = [];
    hasBody = false;
  };

  for (const { text, heading } of blocksOf(markdown)) {
    // A heading with nothing under it opens the next chunk.
    if (heading && hasBody) endSection();
    if (heading) trail = [...trail.filter(({ level }) => level < heading.level), heading];
    // Headings count as part of their first paragraph, so that no chunk is a heading alone.
    const lead = hasBody ? '' : (section.pop() ?? '');
    section.push(`${lead}${text}\n\n`);
    hasBody ||= !heading;
  }
  endSection();
  return chunks;
}

export function wordCount(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** Fills each chunk with as many of the pieces as fit. */
function packed(paragraphs: readonly string[]): string[] {
  const texts: string[] = [];
  let text = '';
  let words = 0;
  for (const piece of paragraphs.flatMap((paragraph) => cutToFit(paragraph))) {
    const count = wordCount(piece);
    if (!fits(words + count, text.length + piece.length)) {
      texts.push(text);
      [text, words] = ['', 0];
    }
    text += piece;
    words += count;
  }
  return [...texts, text].map((each) => each.trimEnd()).filter((each) => each !== '');
}

function cutToFit(text: string, depth = 0): string[] {
  const seam = SEAMS[depth];
  if (fits(wordCount(text), text.length)) return [text];
  return seam ? text.split(seam).flatMap((part) => cutToFit(part, depth + 1)) : runsOf(text);
}

function runsOf(unspaced: string): string[] {
  return unspaced.match(new RegExp(`[^]{1,${MAX_CHARACTERS / 2}}`, 'gu')) ?? [];
}

function fits(words: number, characters: number): boolean {
  return words <= MAX_WORDS && characters <= MAX_CHARACTERS;
}
