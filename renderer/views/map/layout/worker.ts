import { arrange } from './arrange';
import { packSymbols } from './pack-symbols';

const tasks = { arrange, packSymbols };

export type Tasks = typeof tasks;

export interface Request {
  task: keyof Tasks;
  input: unknown[];
}

/** Answers each request through the port that came with it. */
addEventListener('message', ({ data, ports }: MessageEvent<Request>) => {
  const run = tasks[data.task] as (...input: unknown[]) => unknown;
  ports[0]?.postMessage(run(...data.input));
});
