import { IgnoreRules, type Query, mayBeIndexed } from '../../code';
import { isoTime } from '../../platform/clock';
import { gitBytes, recordsOf, tryGit } from '../../platform/git/run-git';
import { decodeText } from '../../platform/text';

/** The last commit that the current branch had at that time. */
export async function commitAt(root: string, at: number): Promise<string | undefined> {
  const before = `--before=${isoTime(Math.max(at, 0))}`;
  const args = ['rev-list', '-1', '--first-parent', before, 'HEAD', '--'] as const;
  return (await tryGit(root, args))?.trim() || undefined;
}

/** The source files of one commit. What would not be indexed today is not read either. */
export class CommittedFiles {
  private rules: Promise<IgnoreRules> | undefined;

  constructor(
    private readonly query: Query,
    private readonly commit: string,
  ) {}

  async holding(word: string, fuzzy: boolean): Promise<string[]> {
    const args = [
      'grep',
      fuzzy ? '-lzIFi' : '-lzIFw',
      '--no-textconv',
      '-e',
      word,
      this.commit,
      '--',
    ] as const;
    const found = recordsOf(await tryGit(this.query.checkout.root, args));
    return found.map((record) => record.slice(this.commit.length + 1));
  }

  async text(path: string): Promise<string | undefined> {
    const { checkout, services, signal } = this.query;
    if (!mayBeIndexed(path) || (await this.isExcluded(path))) return undefined;
    const read = gitBytes(checkout.root, ['cat-file', 'blob', `${this.commit}:./${path}`], {
      signal,
    });
    const bytes = await read.catch(() => undefined);
    const fits = bytes && bytes.length <= services.settings.current.max_file_bytes;
    return fits ? decodeText(bytes) : undefined;
  }

  private async isExcluded(path: string): Promise<boolean> {
    const { checkout, services } = this.query;
    this.rules ??= services.checkouts
      .ruleSources(checkout)
      .then((sources) => new IgnoreRules(checkout.root, sources));
    return (await this.rules).excluding(path, false) !== undefined;
  }
}
