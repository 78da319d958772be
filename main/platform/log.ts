import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isoNow, type Clock } from './clock';
import { maskDeep } from './secrets';

export interface Logger {
  info(message: string, fields?: Record<string, unknown>): void;
  warn(message: string, fields?: Record<string, unknown>): void;
  error(message: string, cause: unknown): void;
}

const MAX_LOG_BYTES = 2 * 1024 * 1024;

/** Writes JSON lines to `path`, keeping one older file beside it. */
export function openLog(path: string, clock: Clock, maxBytes = MAX_LOG_BYTES): Logger {
  const write = (level: string, message: string, fields?: Record<string, unknown>): void => {
    try {
      const line = JSON.stringify(maskDeep({ time: isoNow(clock), level, message, ...fields }));
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
      if (size > maxBytes) renameSync(path, `${path}.1`);
      appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not turn a log line into a second failure.
    }
  };
  return {
    info: (message, fields) => write('info', message, fields),
    warn: (message, fields) => write('warn', message, fields),
    error: (message, cause) =>
      write('error', message, { cause: cause instanceof Error ? cause.stack : String(cause) }),
  };
}
