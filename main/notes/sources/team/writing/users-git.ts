import { execFile } from 'node:child_process';
import { CairnError } from '../../../../platform/errors';

/** A hook may run a project's checks, and signing may wait for a key. */
const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const REASON_LENGTH = 1200;
/** These would point git at whichever repository the engine happened to be started from. */
const PLACE_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/i;

/**
 * Runs git as the user would, with their identity, filters and hooks, which `runGit` turns off.
 * Only for a commit that they asked for. `index` names a file to use instead of git's own index.
 */
export function usersGit(
  root: string,
  args: readonly string[],
  { input, index }: { input?: string | Buffer; index?: string } = {},
): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !PLACE_VARIABLE.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: '0', GIT_INDEX_FILE: index };
  const options = { env, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  return new Promise((resolve, reject) => {
    const git = execFile('git', ['-C', root, ...args], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout.trim());
      const said = `${stdout}${stderr}`.trim().slice(-REASON_LENGTH);
      const silent = args[0] === 'commit' ? 'a hook rejected it, without a word' : error.message;
      reject(cannotCommit(error.killed ? 'git did not finish in two minutes' : said || silent));
    });
    git.stdin?.on('error', () => {}).end(input);
  });
}

export function cannotCommit(reason: string): CairnError {
  return new CairnError(
    'git_failed',
    `The commit failed, so nothing was saved: ${reason.replace(/\.$/, '')}.`,
    'Mend that and try again, or pass commit: false and commit the files yourself.',
  );
}
