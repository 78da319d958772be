import { GitPipe } from './pipe';
import { gitBytes, recordsOf } from './run-git';

/** A path on the sides of a diff. A side on which it is no plain file has no blob. */
export interface BlobChange {
  path: string;
  /** One for each parent. */
  before: (string | undefined)[];
  after: string | undefined;
}

export const RAW_DIFF = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames'] as const;

/** `diff-tree` repeats a line that names no commit, and no path holds this one. */
const END_MARK = '//';

/** Reads a repository's objects through git processes that start on first use, and stay. */
export class GitObjects {
  private contents: GitPipe | undefined;
  private diffs: GitPipe | undefined;

  constructor(private readonly root: string) {}

  /** `name` is an id, or `revision:path`. Undefined when there is no such blob. */
  async blob(name: string): Promise<{ id: string; bytes: Buffer } | undefined> {
    if (/[\r\n]/.test(name)) return undefined;
    if (!this.contents || this.contents.hasEnded) {
      this.contents = new GitPipe(this.root, ['cat-file', '--batch']);
    }
    const answer = await this.contents.ask(name, (output) => headingOf(output)?.answerLength);
    const { id, type, length } = headingOf(answer) ?? {};
    return id && type === 'blob' ? { id, bytes: answer.subarray(length, -1) } : undefined;
  }

  /** For a merge, only the files that differ from every parent. */
  async changesIn(commit: string): Promise<BlobChange[]> {
    if (!this.diffs || this.diffs.hasEnded) {
      const flags = ['--stdin', '--root', '-c', '--no-commit-id', ...RAW_DIFF];
      this.diffs = new GitPipe(this.root, ['diff-tree', ...flags]);
    }
    const end = `${END_MARK}\n`;
    const answer = await this.diffs.ask(`${commit}\n${END_MARK}`, (output) => {
      const at = output.indexOf(end);
      return at === -1 ? undefined : at + end.length;
    });
    return blobChangesOf(answer.toString('utf8', 0, answer.length - end.length));
  }

  close(): void {
    this.contents?.close();
    this.diffs?.close();
    this.contents = this.diffs = undefined;
  }
}

/** Reads the output of a diff that was given `RAW_DIFF`. */
export function blobChangesOf(output: string | undefined): BlobChange[] {
  const records = recordsOf(output);
  const changes: BlobChange[] = [];
  for (let index = 0; index + 1 < records.length; index += 2) {
    // A mode for each side, then an id for each, then the status.
    const fields = records[index]?.replace(/^:+/, '').split(' ') ?? [];
    const sides = (fields.length - 1) / 2;
    const blobs = fields
      .slice(0, sides)
      .map((mode, side) => (mode.startsWith('100') ? fields[sides + side] : undefined));
    changes.push({ path: records[index + 1] ?? '', after: blobs.pop(), before: blobs });
  }
  return changes;
}

/** Those whose blobs a partial clone has. Asked for another, some versions of `cat-file` exit. */
export async function withAllBlobs(root: string, changes: BlobChange[]): Promise<BlobChange[]> {
  if (changes.length === 0) return [];
  const blobsOf = ({ before, after }: BlobChange) => [after, ...before].flatMap((id) => id ?? []);
  const flags = ['--objects', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const input = `${changes.flatMap(blobsOf).join('\n')}\n`;
  const listed = await gitBytes(root, ['rev-list', ...flags], { input });
  const present = new Set(listed.toString().split(/\s+/));
  return changes.filter((change) => blobsOf(change).every((id) => present.has(id)));
}

function headingOf(
  output: Buffer,
): { id?: string; type?: string; length: number; answerLength: number } | undefined {
  const length = output.indexOf('\n') + 1;
  if (length === 0) return undefined;
  const [, id, type, size] =
    /^([0-9a-f]+) (\w+) (\d+)\n$/.exec(output.toString('latin1', 0, length)) ?? [];
  // A missing object has a heading with no size, and no content.
  return { id, type, length, answerLength: size ? length + Number(size) + 1 : length };
}
