import type { KernelName } from '../../../native/kernel-choice';

export type ParseOutcome =
  /** `facts` is the JSON of a `FileFacts`. */
  { facts: string } | { failure: 'timeout' | 'crash' | 'error'; message: string };

export interface ParseRequest {
  path: string;
  text: string;
}

/** A parser says once that it is ready, and then answers each request in the order they came. */
export type ParserMessage =
  | { kind: 'ready'; kernel: KernelName; residentBytes: number }
  | { kind: 'parsed'; outcome: ParseOutcome; residentBytes: number };
