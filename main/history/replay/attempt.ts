import { diffArrays } from 'diff';
import { codeOf, type Code, type CodeLine } from './code-lines';

interface Hunk {
  removed: string[];
  added: string[];
  /** The unchanged lines around it, or '' at an end of the source. */
  above: string;
  below: string;
}

/** Past this many edits it is a rewrite, which is one hunk. */
const MOST_EDITS = 400;
/** An edit this close to a hunk is at it. */
const NEARBY_LINES = 3;
/** A shorter hunk, such as a lone `return null`, turns up in unrelated changes. */
const TELLING_LENGTH = 12;
/** Lines that only accompany a change: an import, or a block's filler. */
const INCIDENTAL = /^(pass$|import[^(]|from[\w.]+import|use[\w:]+::|#include|"[\w/.]+"$)/;

/** What one version of a symbol changed in another, to be recognised after other lines have changed. */
export class Attempt {
  /** It only adds or removes debug statements, or comments lines out. */
  readonly isProbe: boolean;
  private readonly hunks: Hunk[];
  /** Debug statements count only where the attempt changed nothing else. */
  private readonly withDebug: boolean;
  private readonly base: string;

  constructor(
    private readonly path: string,
    baseSource: string,
    private readonly source: string,
  ) {
    const [base, code] = [codeOf(path, baseSource), codeOf(path, source)];
    const textsIn = (each: Code): string[] => this.linesIn(each).map(({ text }) => text);
    this.withDebug = false;
    this.hunks = hunksBetween(textsIn(base), textsIn(code));
    if (this.hunks.length > 0) {
      const isInert = (line: string): boolean => INCIDENTAL.test(line);
      this.isProbe = this.hunks.every(
        ({ removed, added }) =>
          added.every(isInert) && removed.every((line) => code.comments.includes(line)),
      );
    } else {
      this.withDebug = true;
      this.hunks = hunksBetween(textsIn(base), textsIn(code));
      const isOneWay = ({ removed, added }: Hunk): boolean => removed.length * added.length === 0;
      this.isProbe = this.hunks.length > 0 && this.hunks.every(isOneWay);
    }
    this.base = this.textOf(baseSource);
  }

  /** The same for two attempts that differ only in debug statements. Undefined without a hunk. */
  get key(): string | undefined {
    return this.hunks.length > 0 ? JSON.stringify(this.hunks) : undefined;
  }

  /** Whether this source has every hunk. */
  isMadeIn(source: string | undefined): boolean {
    if (source === undefined) return false;
    if (source === this.source) return true;
    const text = this.textOf(source);
    return this.hunks.length > 0 && this.hunks.every((hunk) => this.has(text, hunk));
  }

  /** Whether a change brings in one of its hunks that is long enough to tell. */
  isPartlyMadeBy(before: string, after: string): boolean {
    const [old, now] = [this.textOf(before), this.textOf(after)];
    return this.hunks.some(
      (hunk) =>
        hunk.added.join('').length >= TELLING_LENGTH && this.has(now, hunk) && !this.has(old, hunk),
    );
  }

  /** Whether one of these lines of `source`, counted from 0, is where a hunk would go. */
  liesAt(source: string, edited: readonly number[]): boolean {
    const nearby = new Set(
      this.linesIn(codeOf(this.path, source))
        .filter(({ index }) => edited.some((line) => Math.abs(line - index) <= NEARBY_LINES))
        .map(({ text }) => text),
    );
    return this.hunks.some(({ removed, above, below }) =>
      (removed.length > 0 ? removed : [above, below]).some(
        (line) => /\w/.test(line) && nearby.has(line),
      ),
    );
  }

  private has(text: string, { removed, added, above, below }: Hunk): boolean {
    const gain = (...lines: string[]): number => count(text, lines) - count(this.base, lines);
    if (added.length === 0) return gain(above, below) > 0;
    if (removed.length > 0) return gain(...added) > 0 && gain(...removed) < 0;
    return gain(above, ...added) > 0 || gain(...added, below) > 0;
  }

  private textOf(source: string): string {
    return codeOf(this.path, source)[this.withDebug ? 'wholeText' : 'text'];
  }

  private linesIn({ lines }: Code): CodeLine[] {
    return this.withDebug ? lines : lines.filter(({ isDebug }) => !isDebug);
  }
}

function hunksBetween(before: string[], after: string[]): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ removed: before, added: after, above: '', below: '' }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let above = '';
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      if (!open) hunks.push((open = { removed: [], added: [], above, below: '' }));
      open[added ? 'added' : 'removed'] = value;
    } else {
      if (open) open.below = value[0] ?? '';
      open = undefined;
      above = value.at(-1) ?? '';
    }
  }
  return hunks;
}

function count(text: string, lines: string[]): number {
  const run = `\n${lines.join('\n')}\n`;
  let found = 0;
  for (let at = text.indexOf(run); at !== -1; at = text.indexOf(run, at + 1)) found++;
  return found;
}
