import type { ChildProcess } from 'node:child_process';
import { startChild } from '../../../../platform/child-process';
import type { Clock } from '../../../../platform/clock';
import { CairnError } from '../../../../platform/errors';
import { builtPath } from '../../../../platform/installation';
import {
  OUT_OF_MEMORY,
  type ConversionReply,
  type ConversionRequest,
  type Converted,
} from './protocol';

const MAX_MEMORY_BYTES = 1536 * 1024 * 1024;

/** Converts documents, one at a time, in a child process that is replaced if it fails. */
export class Converter {
  private child: ChildProcess | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly timeoutMs: number,
    private readonly maxMemoryBytes = MAX_MEMORY_BYTES,
  ) {}

  convert(source: Omit<ConversionRequest, 'maxMemoryBytes'>): Promise<Converted> {
    // A process that fails to start, or to take a message, also closes.
    const child = (this.child ??= startChild(builtPath('converter.mjs')).on('error', () => {}));
    let stderr = '';
    let cancelTimer = (): void => {};

    return new Promise<Converted>((resolve, reject) => {
      const giveUp = (error: CairnError): void => {
        this.close();
        reject(error);
      };
      cancelTimer = this.clock.after(this.timeoutMs, () => giveUp(this.tooSlow(source.name)));
      child.stderr?.on('data', (bytes: Buffer) => (stderr += bytes.toString()));
      child.on('close', () => giveUp(crashed(source.name, stderr)));
      child.on('message', (reply: ConversionReply) => {
        if ('error' in reply) reject(CairnError.fromBody(reply.error));
        else resolve(reply.converted);
      });
      const request: ConversionRequest = { ...source, maxMemoryBytes: this.maxMemoryBytes };
      if (child.connected) child.send(request, () => {});
      else giveUp(crashed(source.name, ''));
    }).finally(() => {
      cancelTimer();
      child.removeAllListeners('close').removeAllListeners('message');
      child.stderr?.removeAllListeners('data');
    });
  }

  close(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private tooSlow(name: string): CairnError {
    const message = `${name} was not converted within ${this.timeoutMs} ms.`;
    return new CairnError('timed_out', message, 'Split it, or raise ingest_timeout_ms.');
  }
}

function crashed(name: string, stderr: string): CairnError {
  if (stderr.includes(OUT_OF_MEMORY)) {
    const message = `${name} takes too much memory to convert.`;
    return new CairnError('too_large', message, 'Split it, or save it as plain text.');
  }
  const message = `The converter stopped while it read ${name}.`;
  return new CairnError('unreadable', message, 'Try again, or save it as plain text.');
}
