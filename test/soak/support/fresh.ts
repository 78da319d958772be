import { expect } from 'vitest';
import { graphOf } from '../../support/indexed';
import { Served } from './served';

export async function untilIdle(served: Served): Promise<void> {
  await expect.poll(async () => (await served.call('get_status')).state).toBe('idle');
}

/** Once it is idle, the engine must have the graph that a new one makes of this checkout. */
export async function expectAsFresh(served: Served, root: string): Promise<void> {
  const fresh = await new Served().start();
  await fresh.call('index_directory', { path: root, wait: true, history: false });
  // A worktree is indexed on first use.
  await served.call('find_symbol', { name: 'rate', repo_id: root });
  await untilIdle(served);
  expect(await graphOf(served, { repo_id: root })).toEqual(await graphOf(fresh, { repo_id: root }));
  await fresh.kill();
}
