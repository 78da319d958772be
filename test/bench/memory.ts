import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_INTERVAL_MS = 50;

/**
 * Adds up the resident memory of all that this process starts, at any depth. Pages that processes
 * share count once for each, which is harder on a tool of several processes, as Cairn is.
 */
export function watchMemory() {
  // Descendants are remembered, because one that outlives its parent leaves the tree.
  const family = new Set([process.pid]);
  let peak = 0;
  const current = () => {
    const processes = process.platform === 'linux' ? processesFromProc() : processesFromPs();
    for (const member of family) {
      for (const { pid, parent } of processes) if (parent === member) family.add(pid);
    }
    const started = processes.filter(({ pid }) => pid !== process.pid && family.has(pid));
    const bytes = 1024 * started.reduce((sum, { kibibytes }) => sum + kibibytes, 0);
    peak = Math.max(peak, bytes);
    return bytes;
  };
  const sampler = setInterval(current, SAMPLE_INTERVAL_MS).unref();
  return {
    current,
    /** Stops sampling, and returns the highest sum seen. `current` still works afterwards. */
    stop() {
      clearInterval(sampler);
      current();
      return peak;
    },
  };
}

function processesFromProc() {
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    try {
      const status = readFileSync(`/proc/${name}/status`, 'utf8');
      const [parent, kibibytes] = [/^PPid:\s*(\d+)/m, /^VmRSS:\s*(\d+)/m].map((field) =>
        Number(field.exec(status)?.[1] ?? 0),
      );
      return [{ pid: Number(name), parent, kibibytes }];
    } catch {
      // It ended between the listing and the read.
      return [];
    }
  });
}

function processesFromPs() {
  const listing = execFileSync('ps', ['-axo', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  return listing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid, parent, kibibytes]) => ({ pid, parent, kibibytes }));
}
