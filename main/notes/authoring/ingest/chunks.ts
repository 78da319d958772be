export interface Chunk {
  /** The headings that it stands under, outermost first. */
  headings: string[];
  text: string;
}

export const MAX_WORDS = 800;
/** Bounds text that has few spaces, such as Chinese or a table of figures. */
const MAX_CHARACTERS = 12_000;

const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/;
const UNDERLINE = /^ {0,3}(={3,}|-{3,})\s*$/;
/** Where an overlong paragraph is cut, the most natural place first. Each keeps every character. */
const SEAMS = [/(?<=[.!?]\s|[。！？])/, /(?<=\n)/, /(?<=\s)(?=\S)/];

interface Block {
  text: string;
  heading?: { level: number; title: string };
}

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

function* blocksOf(markdown: string): Generator<Block> {
  let lines: string[] = [];
  let fence: string | undefined;
  function* endBlock(): Generator<Block> {
    if (lines.length > 0) yield { text: lines.join('\n') };
    lines = [];
  }

  for (const line of markdown.split('\n')) {
    const marks = FENCE.exec(line)?.[1];
    if (fence || marks) {
      lines.push(line);
      if (!fence) fence = marks;
      else if (marks?.startsWith(fence) && line.trim() === marks) fence = undefined;
      continue;
    }
    const [, hashes, title] = HEADING.exec(line) ?? [];
    if (hashes && title) {
      yield* endBlock();
      yield { text: line, heading: { level: hashes.length, title: title.trim() } };
    } else if (lines.length === 1 && UNDERLINE.test(line)) {
      const above = lines.pop()!;
      const heading = { level: line.includes('=') ? 1 : 2, title: above.trim() };
      yield { text: `${above}\n${line}`, heading };
    } else if (line.trim() === '') yield* endBlock();
    else lines.push(line);
  }
  yield* endBlock();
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
