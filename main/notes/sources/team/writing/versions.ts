import { CairnError } from '../../../../platform/errors';
import { linesOf, mergeText } from '../../../../platform/merge';
import { decodeText, rewriteText } from '../../../../platform/text';
import { editIndex, INDEX_FILE } from '../store/index-file';
import type { Draft } from './draft';

/** Undefined where there is no file. */
type Content = Buffer | undefined;

/** A draft's change to one file, carried to each of its versions. */
export class FileChange {
  /** What the disk gets. It keeps the user's uncommitted words. */
  readonly written: Content;
  /** What the commit gets. It lacks them, unless the change builds on them. */
  committed: Content;
  /** Whether the file holds words that neither git nor Cairn put there. */
  readonly isDirty: boolean;

  constructor(
    private readonly draft: Draft,
    readonly path: string,
    readonly read: Content,
    /** In the last commit. Outside git, the same as `read`. */
    readonly head: Content,
  ) {
    this.isDirty = !!read && !isSame(read, head) && !draft.own.has(path, decodeText(read));
    if (path === INDEX_FILE) {
      [this.written, this.committed] = [draft.indexFrom(read), draft.indexFrom(head)];
      return;
    }
    const drafted = (this.written = this.committed = draft.files.get(path));
    if (!this.isDirty) return;
    const known = new Set([head, drafted].flatMap((content) => linesOf(textOf(content))));
    const isKept = (line: string): boolean => known.has(line) || line.startsWith('date:');
    if (draft.isReversible || linesOf(textOf(read)).every(isKept)) {
      this.committed = merged(read, drafted, head) ?? drafted;
      return;
    }
    this.written = merged(head, drafted, read);
    if (this.written) return;
    const message = `${path} has uncommitted words that this would erase. Nothing was saved.`;
    throw new CairnError('conflict', message, 'Commit or remove them, then try again.');
  }

  /** What git's index gets, given what it holds. */
  staged(content: Content): Content {
    if (isSame(content, this.head)) return this.committed;
    if (isSame(content, this.read)) return this.written;
    if (this.path === INDEX_FILE) return this.draft.indexFrom(content);
    return merged(this.head, this.committed, content) ?? content;
  }

  /** The file as it is `now` without this change or, where that would erase later words, as it is. */
  takenBack(now: Content): Content {
    const { path, read, written } = this;
    if (isSame(now, written) || isReformatted(written, now)) return read;
    const former = path === INDEX_FILE ? (read ?? Buffer.from(editIndex('', []))) : read;
    return merged(written, former, now) ?? now;
  }
}

/** Whether two texts differ in nothing but spacing, quotes and Markdown's marks. */
export function isReformatted(first: Content, second: Content): boolean {
  const bare = (content: Content): string => textOf(content).replace(/[\s"'*_\\-]/g, '');
  return !!first && !!second && bare(first) === bare(second);
}

export function textOf(content: Content): string {
  return content ? decodeText(content) : '';
}

function isSame(first: Content, second: Content): boolean {
  return !first === !second && textOf(first) === textOf(second);
}

function merged(base: Content, edited: Content, current: Content): Content {
  if (!base || !edited || !current) return undefined;
  const merge = (text: string) => mergeText(textOf(base), textOf(edited), text);
  if (merge(textOf(current)) === undefined) return undefined;
  return rewriteText(current, (text) => merge(text) ?? merge(textOf(current))!);
}
