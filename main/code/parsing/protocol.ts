import type { KernelName } from '../../../native/kernel-choice';

export type ParseOutcome =
  /** An encoded `FileFacts`, or the JSON of the hashed symbols. */
  { facts: Buffer } | { failure: 'timeout' | 'crash' | 'error'; message: string };

export interface ParseRequest {
  path: string;
  text: string;
  /** Asks for the file's symbols with their hashes, in place of its facts. */
  hashed?: boolean;
  /** The language that the settings give it. */
  language?: string;
  /** Set on a second try, after the first took this long by the clock. */
  cpuLimitMs?: number;
}

/** A parser says once that it is ready, and then answers each request in the order they came. */
export type ParserMessage =
  | { kind: 'ready'; kernel: KernelName; residentBytes: number }
  | { kind: 'parsed'; outcome: ParseOutcome; residentBytes: number };
