import { CairnError, crash } from '../errors';
import type { Logger } from '../log';
import { endWithParent } from './end-with-parent';
import type { CallTable, Control, Handlers, Progress, Reply, Request } from './protocol';

const PROGRESS_INTERVAL_MS = 50;

/** A thread's `parentPort`, or `parentProcess()`. */
interface Port {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}

/**
 * Answers a `Supervisor`. An error that is no `CairnError` ends this thread or process: that rolls
 * back its transaction and drops all that it holds in memory, and the next call starts a new one.
 */
export function serveCalls<Calls extends CallTable<Calls>, Stage = never>(
  port: Port,
  handlers: Handlers<Calls, Stage>,
  wasCancelled = () => new CairnError('cancelled', 'The work was cancelled.', 'Ask again.'),
): void {
  const running = new Map<number, AbortController>();
  const send = (reply: Reply<Stage>): void => port.postMessage(reply);

  async function answer({
    call,
    method,
    input,
  }: Request<keyof Calls> & { kind: 'call' }): Promise<void> {
    const controller = new AbortController();
    running.set(call, controller);
    const control: Control<Stage> = {
      signal: controller.signal,
      progress: throttled((...progress) => send({ kind: 'progress', call, progress })),
    };
    try {
      send({ kind: 'result', call, output: await handlers[method](input, control) });
    } catch (error) {
      if (!(error instanceof CairnError)) throw error;
      send({ kind: 'error', call, error: error.toBody() });
    } finally {
      running.delete(call);
    }
  }

  port.on('message', (message) => {
    const request = message as Request<keyof Calls>;
    if (request.kind === 'cancel') running.get(request.call)?.abort(wasCancelled());
    else answer(request).catch(endThread);
  });
}

/** The port of a child process, which from now on ends with its parent. */
export function parentProcess(): Port {
  endWithParent();
  return {
    postMessage: (message) => process.send?.(message),
    on: (event, listener) => process.on(event, listener),
  };
}

/** The main thread owns the log file. */
export function portLogger(port: Port): Logger {
  const at = (level: keyof Logger) => (message: string, detail?: unknown) =>
    port.postMessage({ kind: 'log', level, message, detail } satisfies Reply<never>);
  return { info: at('info'), warn: at('warn'), error: at('error') };
}

function throttled<Stage>(report: Progress<Stage>): Progress<Stage> {
  let reportedAt = -Infinity;
  return (stage, done, total) => {
    const isEnd = done === 0 || done === total;
    if (!isEnd && performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    report(stage, done, total);
  };
}

function endThread(cause: unknown): void {
  const failure = CairnError.from(cause);
  const error = new Error(failure.message, { cause: (cause as Error | undefined)?.stack });
  const refusal = failure.code === 'internal' ? undefined : failure.toBody();
  crash(Object.assign(error, { refusal }));
}
