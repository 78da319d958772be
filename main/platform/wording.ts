import { distance } from 'fastest-levenshtein';
import { maskSecrets } from './secrets';

/** How budgets and estimates count tokens. */
export const CHARACTERS_PER_TOKEN = 4;

/** `1 file`, `1,200 files`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? singular : plural}`;
}

const PAST_THE_CUT = 300;

/** Cuts `text` to at most `length` characters, marking the cut. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  // The first half of a credential would not be known for one later.
  const start = maskSecrets(text.slice(0, length + PAST_THE_CUT));
  // Half of a surrogate pair is not valid text, and some JSON readers refuse it.
  return `${start.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Each run of white space as one space, so that the text cannot pass for several lines. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** `shown`, and then `+3 more` if `total` is larger. `tail` goes on from there, as in ` lines`. */
export function withMore(shown: readonly string[], total: number, tail = ''): string[] {
  const hidden = total - shown.length;
  return hidden > 0 ? [...shown, `+${hidden} more${tail}`] : [...shown];
}

/** For a sentence: `a, b and 3 more`. */
export function series(items: readonly string[], most: number): string {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).join(', ') + more;
}

/** The known word that `typed` most likely misspells, if any is close. */
export function likelyMeant(typed: string, known: readonly string[]): string | undefined {
  const allowed = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  return known
    .filter((word) => Math.abs(word.length - typed.length) <= allowed)
    .map((word) => ({ word, edits: distance(typed.toLowerCase(), word.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.word;
}

/** A share from 0 to 1. Rounded down, so that 100% means all. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function tooLong(text: string, most: number): string {
  return `The text is too long: it has ${counted(text.length, 'character')}, of at most ${most.toLocaleString('en-US')}.`;
}
