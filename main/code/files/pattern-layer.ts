import ignore, { type Ignore } from 'ignore';
import { ROOT } from '../../platform/paths';
import type { PatternList } from './rule-sources';

/** What leaves a path out. */
export interface Rule {
  source: string;
  line?: number;
  pattern: string;
}

/** `keep` is the verdict of a `!` pattern. */
export type Verdict = Rule | 'keep' | undefined;

/** One list of patterns, which applies below the folder that holds it. */
export class PatternLayer {
  private constructor(
    readonly source: string,
    private readonly prefixLength: number,
    private readonly matcher: Ignore,
    private readonly ignoreCase: boolean,
  ) {}

  /** Gives no layer for an empty list, so that most folders cost nothing. */
  static of({ source, text }: PatternList, folder: string, ignoreCase: boolean): PatternLayer[] {
    if (text === '') return [];
    const patterns = text.split('\n').map((pattern, index) => ({ pattern, mark: `${index + 1}` }));
    const prefixLength = folder === ROOT ? 0 : folder.length + 1;
    const matcher = newMatcher(ignoreCase).add(patterns);
    return [new PatternLayer(source, prefixLength, matcher, ignoreCase)];
  }

  judge(path: string, isFolder: boolean): Verdict {
    const relative = path.slice(this.prefixLength);
    const { rule, unignored } = this.matcher.test(isFolder ? `${relative}/` : relative);
    if (rule) return { source: this.source, line: Number(rule.mark), pattern: rule.pattern };
    return unignored ? 'keep' : undefined;
  }

  /**
   * This layer as it applies in a folder that is kept. Where a stronger layer overruled this one,
   * the matcher must be told, or it would leave out all that the folder holds.
   */
  within(folder: string): PatternLayer {
    if (typeof this.judge(folder, true) !== 'object') return this;
    const literal = folder.slice(this.prefixLength).replace(/[\\*?[\]]/g, '\\$&');
    const matcher = newMatcher(this.ignoreCase).add(this.matcher).add(`!/${literal}/`);
    return new PatternLayer(this.source, this.prefixLength, matcher, this.ignoreCase);
  }
}

function newMatcher(ignoreCase: boolean): Ignore {
  // Without allowRelativePaths it throws at a name such as "...", which is a valid one.
  return ignore({ ignoreCase, allowRelativePaths: true });
}
