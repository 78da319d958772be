import { execFile } from 'node:child_process';
import { CairnError } from '../../../../platform/errors';
import { STORE_PATH } from '../store/location';

/** A hook may run a project's checks, and signing may wait for a key. */
const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const REASON_LENGTH = 1200;
/** These would point git at whichever repository the engine happened to be started from. */
const PLACE_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/i;

interface Options {
  input?: Buffer;
  /** A file to use instead of git's own index. */
  index?: string;
}

/**
 * Runs git as the user would, with their identity, filters and hooks, which `runGit` turns off.
 * Only for a write that they asked for.
 */
export async function usersGit(root: string, args: string[], options?: Options): Promise<string> {
  return (await run(root, args, options)).toString().trim();
}

/** A file of the store in a commit, or else in an index, as a checkout would write it. */
export async function contentOf(
  root: string,
  path: string,
  { commit, index }: { commit?: string; index?: string },
): Promise<Buffer | undefined> {
  const file = `${STORE_PATH}/${path}`;
  const list = ['--literal-pathspecs', ...(commit ? ['ls-tree', commit] : ['ls-files', '--stage'])];
  const [blob] = /[\da-f]{40,}/.exec(await usersGit(root, [...list, '--', file], { index })) ?? [];
  return blob ? run(root, ['cat-file', '--filters', `--path=${file}`, blob]) : undefined;
}

/** Without content, it stages a deletion. */
export async function stage(
  root: string,
  path: string,
  input?: Buffer,
  index?: string,
): Promise<void> {
  const file = `${STORE_PATH}/${path}`;
  const hash = ['hash-object', '-w', '--stdin', `--path=${file}`];
  const change = input
    ? ['--add', '--cacheinfo', '100644', await usersGit(root, hash, { input })]
    : ['--force-remove', '--'];
  await run(root, ['update-index', ...change, file], { index });
}

export function cannotCommit(reason: string): CairnError {
  return new CairnError(
    'git_failed',
    `The commit failed, so nothing was saved: ${reason.replace(/\.$/, '')}.`,
    {
      agent: 'Mend that and try again, or pass commit: false and commit the files yourself.',
      window: 'Mend that and try again, or change the files in `.agents/memory` yourself.',
    },
  );
}

function run(root: string, args: string[], { input, index }: Options = {}): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !PLACE_VARIABLE.test(name));
  const own = { GIT_TERMINAL_PROMPT: '0', GIT_EDITOR: ':', GIT_INDEX_FILE: index };
  const env = { ...Object.fromEntries(inherited), ...own };
  const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  const options = { env, ...limits, windowsHide: true, encoding: 'buffer' } as const;
  return new Promise((resolve, reject) => {
    const git = execFile('git', ['-C', root, ...args], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = Buffer.concat([stdout, stderr]).toString().trim().slice(-REASON_LENGTH);
      const silent = args.includes('hook') ? 'a hook rejected it, without a word' : error.message;
      reject(cannotCommit(error.killed ? 'git did not finish in two minutes' : said || silent));
    });
    git.stdin?.on('error', () => {}).end(input);
  });
}
