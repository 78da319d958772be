import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { systemClock } from '../../platform/clock';

/** The commands that run hooks or scripts, and the name of the process of the `pre-commit` tool. */
const RUNS_HOOKS = /^(commit|merge|rebase|pull|push|am|cherry-pick|revert|bisect)$/;
const HOOK = 'pre-commit';
const MS_PER_TICK = 10;

/**
 * When the oldest git command that may be running a hook in this folder began, or Infinity. Git
 * leaves no mark on the disk while a hook runs, and only Linux gives a process's folder cheaply.
 */
export function gitRunningSince(root: string): number {
  if (!existsSync('/proc/self/cwd')) return Infinity;
  const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return Math.min(...ids.map((id) => startOf(`/proc/${id}`, root)));
}

function startOf(folder: string, root: string): number {
  try {
    if (readlinkSync(`${folder}/cwd`) !== root) return Infinity;
    const [, name, rest = ''] = /\((.*)\) (.*)/s.exec(readFileSync(`${folder}/stat`, 'utf8')) ?? [];
    const words = readFileSync(`${folder}/cmdline`, 'utf8').split('\0');
    const runsHooks = name === 'git' && words.some((word) => RUNS_HOOKS.test(word));
    if (!runsHooks && name !== HOOK) return Infinity;
    const ticksAfterBoot = Number(rest.split(' ')[19]);
    return systemClock.now() - uptime() * 1000 + ticksAfterBoot * MS_PER_TICK;
  } catch {
    // It has ended, or is another user's.
    return Infinity;
  }
}
