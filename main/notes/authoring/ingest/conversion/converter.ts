import { CairnError } from '../../../../platform/errors';
import { builtPath } from '../../../../platform/installation';
import type { Platform } from '../../../../platform/platform';
import type { Exit } from '../../../../platform/workers/child';
import { ChildEnded, Supervisor } from '../../../../platform/workers/supervisor';
import {
  OUT_OF_MEMORY,
  type ConversionRequest,
  type Converted,
  type ConverterCalls,
} from './protocol';

const MAX_MEMORY_BYTES = 1536 * 1024 * 1024;

/** Converts documents, one at a time, in a child process that is replaced if it fails. */
export class Converter extends Supervisor<ConverterCalls> {
  constructor(
    { clock, log }: Pick<Platform, 'clock' | 'log'>,
    timeoutMs: number,
    private readonly maxMemoryBytes = MAX_MEMORY_BYTES,
  ) {
    const path = builtPath('converter.mjs');
    super({ title: 'The converter', kind: 'process', path, silenceMs: timeoutMs }, log, clock);
  }

  async convert(source: Omit<ConversionRequest, 'maxMemoryBytes'>): Promise<Converted> {
    try {
      return await this.call('convert', { ...source, maxMemoryBytes: this.maxMemoryBytes });
    } catch (error) {
      throw error instanceof ChildEnded ? failureOf(source.name, error.exit) : error;
    }
  }
}

function failureOf(name: string, { overranMs, stderr }: Exit): CairnError {
  if (overranMs !== undefined) {
    const message = `${name} was not converted within ${overranMs} ms.`;
    return new CairnError('timed_out', message, 'Split it, or raise ingest_timeout_ms.');
  }
  if (stderr.includes(OUT_OF_MEMORY)) {
    const message = `${name} takes too much memory to convert.`;
    return new CairnError('too_large', message, 'Split it, or save it as plain text.');
  }
  const message = `The converter stopped while it read ${name}.`;
  return new CairnError('unreadable', message, 'Try again, or save it as plain text.');
}
