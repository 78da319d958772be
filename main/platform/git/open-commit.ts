import { execFile } from 'node:child_process';
import { readdir, readFile, readlink, realpath } from 'node:fs/promises';
import { promisify } from 'node:util';

const GIT_COMMIT = /^(?:"[^"]*[\\/]|\S*[\\/]|")?git(?:\.exe)?"?(?: +-.*?)? +commit(?: |$)/;

/**
 * Whether a `git commit` is running in this working folder, perhaps waiting for its editor or a
 * hook. It fails if its branch moves meanwhile, yet holds no lock: only its process shows it.
 */
export async function isCommitOpen(root: string): Promise<boolean> {
  const [folders, own] = await Promise.all([foldersOfCommits(), realpath(root)]);
  return folders.some((folder) => folder === undefined || folder === own);
}

/** Git works from the top of its working folder. Windows does not tell a process's folder. */
async function foldersOfCommits(): Promise<(string | undefined)[]> {
  if (process.platform === 'win32') {
    const query = `(Get-CimInstance Win32_Process -Filter "Name='git.exe'").CommandLine`;
    const commands = await linesFrom('powershell', '-NoProfile', '-Command', query);
    return commands.filter((command) => GIT_COMMIT.test(command)).map(() => undefined);
  }
  if (process.platform !== 'linux') {
    const lines = await linesFrom('ps', '-xo', 'pid=,command=');
    const ids = lines.flatMap((line) => {
      const [, id = '', command = ''] = /^ *(\d+) +(.*)/.exec(line) ?? [];
      return GIT_COMMIT.test(command) ? id : [];
    });
    if (ids.length === 0) return [];
    const fields = await linesFrom('lsof', '-a', '-d', 'cwd', '-Fn', '-p', ids.join());
    return fields.filter((field) => field.startsWith('n')).map((field) => field.slice(1));
  }
  const folders: string[] = [];
  for (const id of (await readdir('/proc')).filter((name) => /^\d+$/.test(name))) {
    const command = await readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '');
    if (!GIT_COMMIT.test(command.replaceAll('\0', ' '))) continue;
    folders.push(await readlink(`/proc/${id}/cwd`).catch(() => ''));
  }
  return folders;
}

async function linesFrom(program: string, ...args: string[]): Promise<string[]> {
  const run = promisify(execFile)(program, args, { windowsHide: true, maxBuffer: 2 ** 26 });
  return (await run.catch(() => ({ stdout: '' }))).stdout.split(/\r?\n/);
}
