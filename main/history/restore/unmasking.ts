import { unifiedDiff } from '../../platform/diff';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { gitBytes, tryGit } from '../../platform/git/run-git';
import { MASK, maskedValuesIn, maskSecrets, type MaskedValue } from '../../platform/secrets';
import { decodeText } from '../../platform/text';
import { editFor, UNFIT, type Edit, type Restoring } from './edit';

const MOST_COMMITS = 30;
/** Each costs two parses of the file. */
const MOST_TRIES = 40;

/**
 * As `editFor`, for a version whose credentials history has masked. They are taken from the file or
 * from git, and the version's hash, which is that of its real code, tells which are the right ones.
 */
export async function unmaskedEditFor(restoring: Restoring, root: string): Promise<Edit> {
  const { version, file, path, id } = restoring;
  const wanted = maskedValuesIn(version.source);
  if (wanted.length === 0) return editFor(restoring);

  const attempt = (values: string[]): Promise<Edit | undefined> => {
    let next = 0;
    const source = version.source.replaceAll(MASK, () => values[next++] ?? MASK);
    return editFor({ ...restoring, version: { ...version, source } }).catch(nothingIfUnfit);
  };
  if ((await attempt([]))?.text === file.text) return editFor(restoring);

  const tried = new Set<string>();
  for await (const text of textsOf(root, path, decodeText(file.bytes))) {
    for (const run of runsOf(maskedValuesIn(text), wanted.length)) {
      const key = JSON.stringify(run);
      if (tried.has(key) || tried.size >= MOST_TRIES) continue;
      tried.add(key);
      const values = run.map(({ value }) => value);
      const edit = await attempt(values);
      // No hash covers a comment. There only the same line around it shows a value to be right.
      const isProven = async (index: number): Promise<boolean> =>
        run[index]?.line === wanted[index]?.line || !(await attempt(values.with(index, MASK)));
      if (edit && (await Promise.all([...run.keys()].map(isProven))).every(Boolean)) return edit;
    }
  }
  throw new CairnError(
    'secret',
    `That version of ${id} held a credential, which Cairn does not store, and neither ${path} nor git has it. Nothing was written.`,
    {
      agent: `Read that version with get_source_window and as_of, and put the credential where it says ${MASK}.`,
    },
  );
}

/** Where only a credential differs, the masked texts do not, and the patch must still show it. */
export function maskedPatch(path: string, before: string, after: string): string {
  const diff = (from: string, to: string): string => unifiedDiff(from, to, { path, whole: true });
  const [from, to] = [maskSecrets(before), maskSecrets(after)];
  return (
    diff(from, to) || (before === after ? '' : diff(from, to.replaceAll(MASK, `OTHER_${MASK}`)))
  );
}

/** The file as it is, as it is staged, and in its latest commits and stashes. */
export async function* textsOf(
  root: string,
  path: string,
  present: string,
): AsyncGenerator<string> {
  yield present;
  const log = await tryGit(root, [
    'rev-list',
    '--all',
    '--reflog',
    '--full-history',
    `--max-count=${MOST_COMMITS}`,
    '--',
    `./${path}`,
  ]);
  for (const commit of ['', ...(log?.match(/\w+/g) ?? [])]) {
    const read = gitBytes(root, ['cat-file', 'blob', `${commit}:./${path}`], {});
    const bytes = await read.catch(nothingIfRefused);
    if (bytes) yield decodeText(bytes);
  }
}

function runsOf(values: MaskedValue[], length: number): MaskedValue[][] {
  const count = Math.max(0, values.length - length + 1);
  return Array.from({ length: count }, (_, first) => values.slice(first, first + length));
}

/** Any other refusal, such as for a syntax error, has nothing to do with the credentials. */
function nothingIfUnfit(thrown: unknown): undefined {
  if (thrown instanceof CairnError && thrown.details.would === UNFIT) return undefined;
  throw thrown;
}
