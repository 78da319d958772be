import { join } from 'node:path';
import { expect } from '@playwright/test';
import { projectRoot, SHOP } from '../e2e/support/fixtures';

/** Runs a program to its end, and gives what it printed. */
export async function succeed(cairn, command: string, args: string[], options = {}) {
  const { ended, output } = cairn.run(command, args, options);
  expect(await ended, output()).toBe(0);
  return output();
}

/** The model that the other tests downloaded, so that it is fetched only once. */
export function useModel(cairn) {
  cairn.env.CAIRN_EMBEDDING_MODEL = '';
  cairn.env.CAIRN_MODELS = join(projectRoot, '.cache', 'models');
}

/** Uses each native part, child process and bundled library through the command `command`. */
export async function expectToWork(cairn, command: string) {
  const path = cairn.project({
    ...SHOP,
    'mail.py': 'def deliver_letter(address):\n    post(address)\n',
    'Lamp.swift': 'func dim() {}\n',
    'notes.html': '<h1>Refunds</h1><p>They take five working days.</p>',
  });
  const json = async (...args: string[]) =>
    JSON.parse(await succeed(cairn, command, [...args, '--json'], { cwd: path }));
  const call = (name: string, input = {}) => json('call', name, JSON.stringify(input));

  const { job_id } = await call('index_directory', { path });
  const job = () => call('check_job_status', { job_id });
  await expect.poll(job, { timeout: 120_000 }).toMatchObject({ status: 'done' });
  expect(await json('status')).toMatchObject({ kernel: 'native', model: { state: 'ready' } });

  expect(JSON.stringify(await json('callers', 'taxRate'))).toContain('cartTotal');
  expect(await call('find_symbol', { name: 'dim' })).toMatchObject({ total: 1 });
  // The question shares no word with the code.
  const found = await call('find_code', { query: 'send an envelope by courier' });
  expect(found.results[0]).toMatchObject({ name: 'deliver_letter' });

  await call('ingest', { path: join(path, 'notes.html') });
  await json('remember', 'Prices are stored in cents.');
  expect(JSON.stringify(await json('recall', 'refunds'))).toContain('five working days');
}
