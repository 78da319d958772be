import { execFile, spawn, spawnSync, type ChildProcessByStdio } from 'node:child_process';
import { devNull } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { CairnError, systemCodeOf } from '../errors';

/** Each of these would let a mere read run a program, or rewrite the index under `index.lock`. */
const SAFE_CONFIG = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'core.quotePath=false',
  'diff.autoRefreshIndex=false',
  'log.showSignature=false',
  'protocol.allow=never',
];

/** Where the user keeps their own configuration. Other variables could point at another repository. */
const KEPT_VARIABLES = new Set(['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM']);

const READS_WORKING_FILES = new Set(['blame', 'diff', 'diff-files', 'diff-index', 'status']);
const SHOWS_DIFFS = new Set(['diff', 'diff-files', 'diff-index', 'diff-tree', 'log', 'show']);

const TIMEOUT_MS = 60_000;
const BLOCKING_TIMEOUT_MS = 3000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/**
 * Runs a git command that reads, and returns its output. It takes no lock, and runs none of the
 * repository's hooks, filters, diff drivers or monitors. A failure is `git_failed`.
 */
export async function runGit(
  root: string,
  args: readonly [string, ...string[]],
  signal?: AbortSignal,
): Promise<string> {
  return (await gitBytes(root, args, { signal })).toString();
}

/** As `runGit`, for output that may not be UTF-8, and for commands that read `input`. */
export async function gitBytes(
  root: string,
  [command, ...args]: readonly [string, ...string[]],
  { signal, input }: { signal?: AbortSignal; input?: string },
): Promise<Buffer> {
  const filters = READS_WORKING_FILES.has(command) ? await filtersTurnedOff(root) : [];
  const line = commandLine(root, [command, ...args], filters);
  const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };

  return new Promise((resolve, reject) => {
    const options = { ...limits, env: gitEnvironment(), signal, windowsHide: true };
    const git = execFile('git', line, { ...options, encoding: 'buffer' }, (error, out, stderr) => {
      if (error) reject(failure(command, error, stderr.toString()));
      else resolve(out);
    });
    // A git that ends before it has read its input says why through the callback.
    git.stdin?.on('error', () => {}).end(input);
  });
}

/** Starts a git command that reads objects alone, and answers for as long as its input is open. */
export function startGit(
  root: string,
  args: readonly [string, ...string[]],
): ChildProcessByStdio<Writable, Readable, null> {
  const options = { env: gitEnvironment(), windowsHide: true };
  return spawn('git', commandLine(root, args), { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
}

/** For what Cairn can do without: gives undefined where git is absent or refuses. */
export async function tryGit(
  root: string,
  args: readonly [string, ...string[]],
): Promise<string | undefined> {
  return runGit(root, args).catch(() => undefined);
}

/** As `tryGit`, holding up the thread. Only for a rare and quick read that no caller can await. */
export function tryGitNow(
  root: string,
  args: readonly [string, ...string[]],
  input?: string,
): string | undefined {
  const options = { env: gitEnvironment(), windowsHide: true, timeout: BLOCKING_TIMEOUT_MS, input };
  const { status, stdout } = spawnSync('git', commandLine(root, args), options);
  return status === 0 ? stdout.toString() : undefined;
}

/** Splits the output of a command that was given `-z`. */
export function recordsOf(output = ''): string[] {
  return output.split('\0').filter(Boolean);
}

function commandLine(
  root: string,
  [command, ...args]: readonly [string, ...string[]],
  filters: string[] = [],
): string[] {
  const config = [...SAFE_CONFIG, ...filters].flatMap((setting) => ['-c', setting]);
  const flags = SHOWS_DIFFS.has(command)
    ? ['--no-ext-diff', '--no-textconv', '--ignore-submodules', '--no-color']
    : [];
  // With the repository as its working folder, Windows would look for git.exe in there first.
  return ['-C', root, '--no-pager', ...config, command, ...flags, ...args];
}

async function filtersTurnedOff(root: string): Promise<string[]> {
  const names = await tryGit(root, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']);
  const keys = recordsOf(names);
  const unsafe = keys.find((key) => key.includes('='));
  if (unsafe) {
    const message = `The git setting ${unsafe} cannot be turned off, and Cairn runs no filters.`;
    throw new CairnError('git_failed', message, 'Give that filter a name without "=".');
  }
  return keys.map((key) => `${key}=`);
}

function gitEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLES.has(name),
  );
  return {
    ...Object.fromEntries(inherited),
    ...safeDirectories(),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_LITERAL_PATHSPECS: '1',
    LC_ALL: 'C',
  };
}

/** Of the settings in the environment, those by which a container trusts a mounted repository. */
function safeDirectories(): NodeJS.ProcessEnv {
  const { env } = process;
  const kept: NodeJS.ProcessEnv = {};
  let count = 0;
  for (let at = 0; at < Number(env.GIT_CONFIG_COUNT) && env[`GIT_CONFIG_KEY_${at}`]; at++) {
    if (env[`GIT_CONFIG_KEY_${at}`]?.toLowerCase() !== 'safe.directory') continue;
    kept[`GIT_CONFIG_KEY_${count}`] = 'safe.directory';
    kept[`GIT_CONFIG_VALUE_${count}`] = env[`GIT_CONFIG_VALUE_${at}`] ?? '';
    kept.GIT_CONFIG_COUNT = String(++count);
  }
  return kept;
}

function failure(command: string, error: Error, stderr: string): CairnError {
  if (systemCodeOf(error) === 'ENOENT') {
    return new CairnError('git_failed', 'git is not installed.', 'Install git, then try again.');
  }
  const cause = stderr.trim().split('\n')[0] || 'it gave no reason';
  const fix = cause.includes('dubious ownership')
    ? 'If you trust it, name it with `git config --global --add safe.directory PATH`.'
    : 'Check the revision, and that git itself works in this folder.';
  return new CairnError('git_failed', `git ${command} failed: ${cause}`, fix);
}
