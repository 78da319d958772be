import { byText } from '../../platform/collections';
import { CairnError } from '../../platform/errors';
import { unchangedInLfs } from '../../platform/git/lfs';
import { commitOf } from '../../platform/git/refs';
import { gitBytes, recordsOf, runGit, tryGit } from '../../platform/git/run-git';
import { decodeText } from '../../platform/text';
import { clipped } from '../../platform/wording';
import { languageOf } from '../languages';
import type { Query } from '../graph/reading/query';
import type { ChangedFile } from '../graph/results';

/** One file on the two sides of a change. A side where it is absent, or not code, has no text. */
export interface Revision {
  path: string;
  change: ChangedFile['change'];
  before?: string;
  after?: string;
  /** Stands in for the texts when a patch fits neither side: the lines that it says it touches. */
  lines?: number[];
}

export interface Comparison {
  /** What was compared, in words. */
  compared: string;
  revisions: Revision[];
}

interface Difference extends Pick<Revision, 'path' | 'change'> {
  /** The id of its earlier content. */
  blob?: string;
}

/** The working folder against HEAD or, given a base, against where it branched from that. */
export async function workingRevisions(query: Query, base?: string): Promise<Comparison> {
  const { checkout } = query;
  if (!checkout.isGit) {
    const message = `${checkout.root} is not a git repository, so there is nothing to compare with.`;
    throw new CairnError('git_failed', message, 'Pass the change itself as "diff".');
  }
  const commit = await (base === undefined
    ? commitOf(checkout.root, 'HEAD')
    : forkPoint(query, base));
  const revisions = await revisionsSince(query, commit);
  const compared =
    base === undefined
      ? 'uncommitted work'
      : `work since ${base} (${commit?.slice(0, 10)}), committed or not`;
  return { compared, revisions };
}

/** The working folder against exactly this commit. Without one, every file is new. */
export async function revisionsSince(query: Query, commit?: string): Promise<Revision[]> {
  const differences = await differencesFrom(query.checkout.root, commit, query.signal);
  const paths = differences.map(({ path }) => path);
  await query.refresh(paths);

  const blobs = await readBlobs(query, differences);
  const revisions: Revision[] = [];
  for (const { path, change, blob } of differences) {
    const after = await indexedText(query, path);
    // git calls a file deleted once it is no longer tracked, although it may still be there.
    const kind = change === 'deleted' && after !== undefined ? 'modified' : change;
    revisions.push({ path, change: kind, before: blobs.get(blob), after });
  }
  return revisions;
}

export async function indexedText(query: Query, path: string): Promise<string | undefined> {
  if (!query.read((graph) => graph.fileAt(path))) return undefined;
  return query.source(path);
}

/** `argument` is the one that gave the revision. */
export async function requireCommit(
  root: string,
  revision: string,
  argument: string,
): Promise<string> {
  const commit = await commitOf(root, revision);
  if (commit !== undefined) return commit;
  const message = `git knows no branch, tag or commit "${clipped(revision, 200)}".`;
  throw new CairnError('not_found', message, {
    agent: `Give "${argument}" as a revision such as main, origin/main or HEAD~3.`,
    window: 'Choose a revision such as main, origin/main or HEAD~3.',
  });
}

async function forkPoint({ checkout: { root } }: Query, base: string): Promise<string> {
  const commit = await requireCommit(root, base, 'base');
  // Unrelated or shallow histories have no common commit.
  return (await tryGit(root, ['merge-base', commit, 'HEAD']))?.trim() ?? commit;
}

export async function differencesFrom(
  root: string,
  commit: string | undefined,
  signal?: AbortSignal,
): Promise<Difference[]> {
  const git = async (...args: [string, ...string[]]): Promise<string[]> =>
    recordsOf(await runGit(root, args, signal));
  const compare = async (format: string): Promise<string[]> =>
    commit === undefined ? [] : git('diff-index', '-z', '--no-renames', format, commit, '--');
  const unknown = commit === undefined ? ['--others', '--cached'] : ['--others'];
  const [raw, counts, added] = await Promise.all([
    compare('--raw'),
    compare('--numstat'),
    git('ls-files', '-z', '--exclude-standard', ...unknown),
  ]);

  // The raw listing trusts timestamps, and so also names files that were only touched.
  const different = new Set(counts.map((record) => record.replace(/^\S+\t\S+\t/, '')));
  const byPath = new Map<string, Difference>(
    added.map((path) => [path, { path, change: 'added' }]),
  );
  for (let index = 0; index < raw.length; index += 2) {
    const [, , blob, , status] = raw[index]?.split(' ') ?? [];
    const path = raw[index + 1] ?? '';
    if (!different.has(path)) continue;
    const change = status === 'D' ? 'deleted' : 'modified';
    byPath.set(path, status === 'A' ? { path, change: 'added' } : { path, change, blob });
  }
  const modified = [...byPath.values()].filter(({ change }) => change === 'modified');
  for (const path of await unchangedInLfs(root, modified)) byPath.delete(path);
  return [...byPath.values()].sort((a, b) => byText(a.path, b.path));
}

/** The text of each blob that is code and within the size limit, from one run of git. */
async function readBlobs(
  query: Query,
  differences: Difference[],
): Promise<Map<string | undefined, string>> {
  const texts = new Map<string | undefined, string>();
  const { checkout, services, signal } = query;
  // A script that has been deleted is known only by its first line.
  const mayBeCode = (path: string): boolean =>
    Boolean(languageOf(path) ?? query.read((graph) => graph.fileAt(path))) || !/\.\w+$/.test(path);
  const ids = differences.flatMap(({ path, blob }) => (blob && mayBeCode(path) ? blob : []));
  if (ids.length === 0) return texts;

  const input = `${ids.join('\n')}\n`;
  const output = await gitBytes(checkout.root, ['cat-file', '--batch'], { signal, input });
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [id, , size] = output.toString('latin1', at, start - 1).split(' ');
    // A missing object has a heading with no size, and no content.
    at = size === undefined ? start : start + Number(size) + 1;
    if (Number(size) <= services.settings.current.max_file_bytes) {
      texts.set(id, decodeText(output.subarray(start, at - 1)));
    }
  }
  return texts;
}
