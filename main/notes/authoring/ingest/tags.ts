import { Tally } from '../../../platform/collections';
import { termsOf, tokensOf } from '../../../search';
import type { Chunk } from './chunks';

const MAX_TAGS = 8;
/** A word in a heading counts as this many in the text. */
const HEADING_WEIGHT = 3;

/** The telling words that a chunk uses most. */
export function tagsOf({ headings, text }: Chunk): string[] {
  const heading = headings.at(-1) ?? '';
  const uses = new Tally<string>();
  for (const token of tokensOf(text)) uses.add(token.toLowerCase());
  for (const token of tokensOf(heading)) uses.add(token.toLowerCase(), HEADING_WEIGHT);
  return termsOf(`${heading}\n${text}`)
    .filter(({ text: word, isCommon }) => !isCommon && /^\p{L}.{0,40}$/u.test(word))
    .map((term) => term.text)
    .sort((a, b) => uses.of(b) - uses.of(a))
    .slice(0, MAX_TAGS);
}
