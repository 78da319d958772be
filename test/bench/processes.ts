import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

interface Usage {
  pid: number;
  parent: number;
  bytes: number;
  /** Its own, and that of the children which it has seen end. */
  cpuMs: number;
}

const SAMPLE_INTERVAL_MS = 100;
const MS_PER_TICK = 10;

/**
 * Follows all that this process starts, at any depth. Pages that processes share count once for
 * each, which is harder on a tool of several processes, as Cairn is.
 */
export function watchProcesses() {
  // Descendants are remembered, because one that outlives its parent leaves the tree.
  const family = new Set([process.pid]);
  // Reading the whole machine's processes at each sample would slow what is measured.
  const strangers = new Set<number>();
  let peak = 0;

  const total = (figure: 'bytes' | 'cpuMs', only?: number) => {
    const all = process.platform === 'linux' ? usageFromProc(strangers) : usageFromPs();
    for (const member of family) {
      for (const { pid, parent } of all) if (parent === member) family.add(pid);
    }
    for (const { pid } of all) if (!family.has(pid)) strangers.add(pid);
    const started = all.filter(
      ({ pid }) => pid !== process.pid && family.has(pid) && pid === (only ?? pid),
    );
    return started.reduce((sum, usage) => sum + usage[figure], 0);
  };
  const sample = () => (peak = Math.max(peak, total('bytes')));
  const sampler = setInterval(sample, SAMPLE_INTERVAL_MS).unref();
  return {
    bytes: (pid?: number) => total('bytes', pid),
    cpuMs: () => total('cpuMs'),
    /** Stops sampling, and returns the most resident memory seen. The other two still work. */
    stop() {
      clearInterval(sampler);
      return sample();
    },
  };
}

function usageFromProc(skipped: Set<number>): Usage[] {
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name) || skipped.has(Number(name))) return [];
    try {
      const status = readFileSync(`/proc/${name}/status`, 'utf8');
      const [parent, kibibytes] = [/^PPid:\s*(\d+)/m, /^VmRSS:\s*(\d+)/m].map((field) =>
        Number(field.exec(status)?.[1] ?? 0),
      );
      const fields = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1).split(' ');
      const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
      return [{ pid: Number(name), parent, bytes: kibibytes * 1024, cpuMs: ticks * MS_PER_TICK }];
    } catch {
      // It ended between the listing and the read.
      return [];
    }
  });
}

function usageFromPs(): Usage[] {
  const listing = execFileSync('ps', ['-Saxo', 'pid=,ppid=,rss=,time='], { encoding: 'utf8' });
  return listing
    .trim()
    .split('\n')
    .map((line) => {
      const [pid, parent, kibibytes, time] = line.trim().split(/\s+/);
      const cpuMs = 1000 * time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
      return { pid: Number(pid), parent: Number(parent), bytes: Number(kibibytes) * 1024, cpuMs };
    });
}
