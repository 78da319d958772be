import type { Request, Tasks } from './worker';

/** One for the life of the page, so that each visit to the Map does not start and warm another. */
let thread: Worker | undefined;

/** Runs a layout off the window's thread. */
export function runLayout<Name extends keyof Tasks>(
  task: Name,
  ...input: Parameters<Tasks[Name]>
): Promise<ReturnType<Tasks[Name]>> {
  const worker = (thread ??= new Worker(new URL('./worker.ts', import.meta.url), {
    type: 'module',
  }));
  const { port1, port2 } = new MessageChannel();
  const done = new AbortController();
  return new Promise<ReturnType<Tasks[Name]>>((resolve, reject) => {
    function fail(): void {
      // It may not have loaded at all, so the next layout gets a new one.
      worker.terminate();
      if (thread === worker) thread = undefined;
      reject(new Error('The map could not be laid out.'));
    }
    worker.addEventListener('error', fail, { signal: done.signal });
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ task, input } satisfies Request, [port2]);
  }).finally(() => {
    done.abort();
    port1.close();
  });
}
