import { resolve } from 'node:path';
import type { InputOf } from '../engine/operations';
import { CairnError } from '../platform/errors';
import type { EngineClient } from '../server/client/client';
import { showProgress } from './progress';
import { connect, printAnswer, printable, type OutputOptions } from './terminal';

interface IndexOptions extends OutputOptions {
  repo?: string;
  clear?: boolean;
  watch: boolean;
  embed?: boolean;
  history?: boolean;
  wait: boolean;
  yes?: boolean;
}

/** `cairn index`. It returns when the graph can answer; the engine carries on with the rest. */
export async function indexFolder(path: string, options: IndexOptions): Promise<void> {
  const { repo, clear, watch, embed, history, wait, yes } = options;
  const engine = await connect();
  const input = { path: resolve(path), repo_id: repo, clear_existing: clear, confirm: yes };
  const request = { ...input, watch, embed, history, wait };
  try {
    await index(engine, request, options);
  } catch (error) {
    if (!(error instanceof CairnError) || error.code !== 'confirmation_required') throw error;
    if (await userAgrees(error.message))
      return index(engine, { ...request, confirm: true }, options);
    throw new CairnError(error.code, error.message, 'Name another folder or id, or add --yes.');
  }
}

async function index(
  engine: EngineClient,
  request: InputOf<'index_directory'>,
  options: OutputOptions,
): Promise<void> {
  if (!request.wait || !process.stderr.isTTY) {
    return printAnswer(engine, 'index_directory', request, options);
  }
  // A call that waits names its job only at the end, so start the job first, then join it.
  const { job_id } = await engine.invoke('index_directory', { ...request, wait: false });
  const onSettled = showProgress(() => engine.invoke('check_job_status', { job_id }));
  const joining = { ...request, clear_existing: false };
  await printAnswer(engine, 'index_directory', joining, { ...options, onSettled });
}

async function userAgrees(warning: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { createInterface } = await import('node:readline/promises');
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await prompt.question(`${printable(warning)} Index it? [y/N] `).catch(() => '');
  prompt.close();
  return /^y(es)?$/i.test(reply.trim());
}
