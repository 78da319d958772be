import { distance } from 'fastest-levenshtein';
import { byText } from '../platform/collections';

export interface NearName {
  name: string;
  /** From 0, for a name that differs only in case and separators. Lower is nearer. */
  gap: number;
}

const TYPO = 1;
const MIN_CONTAINED_LENGTH = 3;

/** A set of names, prepared for finding those that are near a misspelt or partial one. */
export class NameList {
  private readonly entries: { name: string; folded: string }[];

  constructor(names: Iterable<string>) {
    this.entries = Array.from(names, (name) => ({ name, folded: fold(name) }));
  }

  /** Nearest first: another spelling, a typo, a name that starts so, then one that holds it. */
  near(typed: string): NearName[] {
    const wanted = fold(typed);
    if (wanted === '') return [];
    const found: NearName[] = [];
    for (const { name, folded } of this.entries) {
      const gap = gapBetween(wanted, folded);
      if (gap !== undefined) found.push({ name, gap });
    }
    return found.sort((a, b) => a.gap - b.gap || byText(a.name, b.name));
  }

  /** The name that `typed` is at edit distance 1 from. */
  typoOf(typed: string): string | undefined {
    return this.near(typed).find(({ gap }) => gap === TYPO)?.name;
  }
}

/** How many edits still make a typo, rather than another word. */
function editsAllowedIn(word: string): number {
  if (word.length < 3) return 0;
  return word.length < 7 ? 1 : 2;
}

/** Levenshtein's distance, except that two swapped letters count as one edit. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.endsWith(b.slice(at + 2));
  return swapped ? 1 : 2;
}

function gapBetween(wanted: string, name: string): number | undefined {
  if (name === wanted) return 0;
  const allowed = editsAllowedIn(wanted);
  const edits =
    Math.abs(name.length - wanted.length) <= allowed ? editsBetween(wanted, name) : Infinity;
  if (edits === 1 && allowed > 0) return TYPO;

  const rest = 1 - wanted.length / name.length;
  if (name.startsWith(wanted)) return 2 + rest;
  if (edits <= allowed) return 3;
  return wanted.length >= MIN_CONTAINED_LENGTH && name.includes(wanted) ? 4 + rest : undefined;
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}
