import { every, systemClock } from '../platform/clock';
import type { JobInfo } from '../platform/jobs';

const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Draws a job's progress on standard error, until the returned function wipes it. */
export function showProgress(readJob: () => Promise<JobInfo>): () => void {
  let isShown = true;
  const draw = (job: JobInfo): void => {
    if (isShown) process.stderr.write(CLEAR_LINE + progressLine(job, process.stderr.columns || 80));
  };
  // A failure to read the job also fails the call that waits for it, which reports it.
  const redraw = (): void => void readJob().then(draw, () => {});
  const stopRedrawing = every(systemClock, REDRAW_MS, redraw);
  redraw();
  return () => {
    isShown = false;
    stopRedrawing();
    process.stderr.write(CLEAR_LINE);
  };
}

/** Shorter than the terminal, because a line that wraps cannot be drawn over. */
export function progressLine({ stages }: Pick<JobInfo, 'stages'>, columns: number): string {
  const index = stages.findLastIndex(({ status }) => status !== 'queued');
  const { name, done, total } = stages[index] ?? { name: 'waiting', done: 0, total: 0 };
  const filled = total > 0 ? Math.round((Math.min(done, total) / total) * BAR_WIDTH) : 0;
  const bar = '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
  const count =
    total > 0 ? ` ${done.toLocaleString('en-US')}/${total.toLocaleString('en-US')}` : '';
  return `[${index + 1}/${stages.length}] ${bar} ${name}${count}`.slice(0, columns - 1);
}
