import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

/** Whether this machine lets a process have mounts and limits of its own. */
export const HAS_NAMESPACES =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

/** For a wrapper: runs `script` with mounts and limits that nothing else on the machine shares. */
export function inNamespace(script: string) {
  return ['unshare', '-rm', 'sh', '-c', `${script} && exec "$@"`, 'sh'];
}

/** The living processes that `leader` started, at any depth, and itself. Orphans still count. */
export function familyOf(leader: number) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .filter((pid) => {
      const [state, , , session] = statOf(pid);
      return Number(session) === leader && state !== 'Z';
    });
}

export function cpuMsOf(pid: number) {
  const [user = 0, system = 0] = statOf(pid).slice(11, 13).map(Number);
  return (user + system) * TICK_MS;
}

export function residentBytesOf(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS') {
  return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(read(pid, 'status'))?.[1] ?? 0);
}

export const descriptorsOf = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;

export function sumOverFamily(leader: number, measure: (pid: number) => number) {
  return familyOf(leader).reduce((sum, pid) => sum + measure(pid), 0);
}

/** The fields after the command's name, which may itself hold spaces. */
function statOf(pid: number) {
  return read(pid, 'stat').split(') ').at(-1).split(' ');
}

function read(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has ended.
    return '';
  }
}
