/** What a `Supervisor` and its process or thread say to each other. */
import type { ErrorBody } from '../errors';

/** The methods of a process or thread, by name. */
export type CallTable<Calls> = Record<keyof Calls, { input: unknown; output: unknown }>;

export type Progress<Stage> = (stage: Stage, done: number, total: number) => void;

export interface Control<Stage> {
  signal: AbortSignal;
  progress: Progress<Stage>;
}

export type Handlers<Calls extends CallTable<Calls>, Stage = never> = {
  [Each in keyof Calls]: (
    input: Calls[Each]['input'],
    control: Control<Stage>,
  ) => Calls[Each]['output'] | Promise<Calls[Each]['output']>;
};

export type Request<Method> =
  { kind: 'call'; call: number; method: Method; input: unknown } | { kind: 'cancel'; call: number };

export type Reply<Stage> =
  | { kind: 'result'; call: number; output: unknown }
  | { kind: 'error'; call: number; error: ErrorBody }
  | { kind: 'progress'; call: number; progress: Parameters<Progress<Stage>> }
  | { kind: 'log'; level: 'info' | 'warn' | 'error'; message: string; detail: unknown };
