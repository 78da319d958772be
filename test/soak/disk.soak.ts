import { appendFileSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { operations } from '../../main/engine/operations';
import { jsonSchemaOf } from '../../main/platform/registry/input';
import { graphOf, manyFiles, reportOf } from '../support/indexed';
import { commitAll, writeFiles } from '../support/scratch';
import { Inputs } from './support/inputs';
import { HAS_NAMESPACES, inNamespace } from './support/machine';
import { Dice, IS_SHORT, sized } from './support/plan';
import { furnish, saveRate, shopOf } from './support/project';
import { Served } from './support/served';

const withNamespaces = test.skipIf(!HAS_NAMESPACES);

const SMALL_DISK = `mount -t tmpfs -o size=24m none "$CAIRN_HOME" &&
  echo '{"port": 0, "reconcile_interval_ms": 1000, "query_timeout_ms": 10000}' > "$CAIRN_HOME/settings.json"`;
const readOnly = (path: string) =>
  `mount --bind "${path}" "${path}" && mount -o remount,ro,bind "${path}"`;

withNamespaces('a full disk gives refusals, and work goes on once there is room', async () => {
  const served = await new Served().start({ wrapper: inNamespace(SMALL_DISK) });
  const root = shopOf(served);
  const answers = await furnish(served, root);
  const disk = `/proc/${served.process.pid}/root${served.home.root}`;
  const fill = () =>
    expect(() => {
      for (;;) appendFileSync(join(disk, 'ballast'), Buffer.alloc(65_536));
    }).toThrow('ENOSPC');

  fill();
  const { body } = await served.ask('remember', { text: 'There is no room for this.' });
  expect(body.error).toMatchObject({ code: 'unwritable', message: /disk is full/ });
  await served.call('find_symbol', { name: 'rate' });
  await served.call('recall', { query: 'exports' });
  writeFiles(join(root, 'steps'), manyFiles(100));
  saveRate(root, 7);
  // Each query starts the failed indexer again, so the short form tries only some.
  expect(await faultsOfEveryOperation(served, root, answers, fill, IS_SHORT ? 4 : 1)).toEqual([]);
  // Timers write too.
  await sleep(sized(65_000, 0));

  rmSync(join(disk, 'ballast'));
  await served.call('remember', { text: 'Now there is room.' });
  await expectCaughtUp(served, root);
  expect(JSON.stringify(await served.call('get_episode_replay', { symbol: 'rate' }))).toContain(
    'return 7',
  );
});

withNamespaces('a read-only home is refused at the start, with the way out', async () => {
  const served = await new Served().start();
  await served.stop();
  await expect(served.start({ wrapper: inNamespace(readOnly(served.home.root)) })).rejects.toThrow(
    /cannot write to its home[^]*CAIRN_HOME/,
  );
});

withNamespaces('read-only folders and a read-only repository give refusals', async () => {
  const served = await new Served().start();
  const root = shopOf(served);
  const answers = await furnish(served, root);
  await served.stop();
  const { brains, experience, backups } = served.home;
  mkdirSync(backups, { recursive: true });
  const script = [brains, experience, backups, root].map(readOnly).join(' && ');
  await served.start({ wrapper: inNamespace(script) });

  const { body } = await served.ask('remember', { text: 'This cannot be written.' });
  expect(body.error).toMatchObject({ code: 'unwritable' });
  expect((await served.call('recall', { query: 'exports' })).total).toBe(1);
  expect(await faultsOfEveryOperation(served, root, answers)).toEqual([]);
});

withNamespaces('with its watches used up it polls, says so, and misses no save', async () => {
  const wrapper = inNamespace('echo 3 > /proc/sys/user/max_inotify_watches');
  const served = await new Served().start({ wrapper });
  const root = shopOf(served);
  const answers = await furnish(served, root);
  await expect
    .poll(() => reportOf(served))
    .toMatchObject({ watch: 'polling', notice: expect.stringContaining('max_user_watches') });
  writeFiles(root, { 'late/late.py': 'def late(): pass\n' });
  expect((await served.call('find_symbol', { name: 'late', kind: 'function' })).total).toBe(1);
  expect(await faultsOfEveryOperation(served, root, answers)).toEqual([]);
  expect(served.loggedErrors()).toEqual([]);
});

test('a repository that vanishes keeps its data, and is followed when it returns', async () => {
  const served = await new Served({ reconcile_interval_ms: 1000 }).start();
  const root = shopOf(served);
  const answers = await furnish(served, root);
  const away = `${root}-away`;
  renameSync(root, away);
  await expect.poll(async () => (await reportOf(served)).freshness).toBe('missing');
  expect(await faultsOfEveryOperation(served, root, answers)).toEqual([]);
  await served.stop();
  await served.start();

  saveRate(away, 7);
  commitAll(away);
  renameSync(away, root);
  await expectCaughtUp(served, root);
  const timeline = await served.call('get_timeline', { symbol: 'rate' });
  expect(JSON.stringify(timeline)).not.toContain('"removed"');
  expect((await served.call('recall', { query: 'percentage' })).total).toBe(1);
  expect(served.loggedErrors()).toEqual([]);
});

/** These would undo what a check has set up. */
const LEFT_OUT = /^(remove_repository|forget|forget_history|pause_watching|unwatch_directory)$/;

async function faultsOfEveryOperation(
  served: Served,
  root: string,
  answers,
  before = () => {},
  everyNth = 1,
) {
  const inputs = new Inputs(new Dice(), served.folder, {});
  inputs.learnFrom(answers);
  const faults = [];
  const tried = operations.filter(({ name }, at) => at % everyNth === 0 && !LEFT_OUT.test(name));
  for (const { name, input } of tried) {
    before();
    const least = inputs.least(jsonSchemaOf(input));
    const { status, body } = await served.ask(name, { ...least, repo_id: root });
    if (status >= 500) faults.push(`${name}: ${JSON.stringify(body)}`);
  }
  return faults;
}

async function expectCaughtUp(served: Served, root: string) {
  const fresh = await new Served().start();
  await fresh.call('index_directory', { path: root, wait: true, history: false });
  await expect.poll(() => graphOf(served)).toEqual(await graphOf(fresh));
  await expect.poll(async () => (await reportOf(served)).freshness).toBe('fresh');
}
