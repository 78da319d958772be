import type { Request, Tasks } from './worker';

/** Runs layouts off the window's thread. */
export class LayoutThread {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

  run<Name extends keyof Tasks>(
    task: Name,
    ...input: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    const { port1, port2 } = new MessageChannel();
    const done = new AbortController();
    return new Promise<ReturnType<Tasks[Name]>>((resolve, reject) => {
      const fail = (): void => reject(new Error('The map could not be laid out.'));
      this.worker.addEventListener('error', fail, { signal: done.signal });
      port1.onmessage = ({ data }) => resolve(data);
      this.worker.postMessage({ task, input } satisfies Request, [port2]);
    }).finally(() => {
      done.abort();
      port1.close();
    });
  }

  close(): void {
    this.worker.terminate();
  }
}
