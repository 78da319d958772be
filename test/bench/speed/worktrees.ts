import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git } from '../../support/scratch';
import { cairnByDefault, codegraph } from '../contenders';
import { django } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, mebibytes, median, seconds, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { WIND_DOWN_MS } from './idle';

const WORKTREES = 15;

export async function worktrees(): Promise<Table[]> {
  announce(`Adding and removing ${WORKTREES} worktrees of ${django.name}`);
  const theirs = await withTrial(codegraph, django, (trial) => timeOf(() => trial.index()));
  const { times, states } = await withTrial(cairnByDefault, django, measure);
  const [before, added] = Object.values(states);
  const each = (figure: string) => (added[figure] - before[figure]) / WORKTREES;
  return [
    {
      title: `A further worktree of ${django.name}, from its first question to the answer`,
      rows: [
        ['time', `of ${codegraph.name}'s index`, 'CPU', 'memory', 'disk'],
        [
          seconds(median(times)),
          (median(times) / theirs).toFixed(2),
          seconds(each('cpuMs')),
          ...[each('memory'), each('disk')].map(mebibytes),
        ],
      ],
    },
    {
      title: `After ${WIND_DOWN_MS / 1000} s idle`,
      rows: [
        ['', "the engine's memory", 'disk'],
        ...Object.entries(states).map(([name, { memory, disk }]) => [
          name,
          ...[memory, disk].map(mebibytes),
        ]),
      ],
    },
  ];
}

async function measure(trial: Trial) {
  const { root, home } = trial.sandbox;
  const processes = watchProcesses();
  await trial.indexWhole();
  const client = await trial.openClient();
  processes.stop();
  // The model and the parsers hold no graph, and their ending would hide what worktrees cost.
  const { pid } = JSON.parse(await trial.call('get_status', {}));
  const atRest = async () => {
    await sleep(WIND_DOWN_MS);
    return { memory: processes.bytes(pid), cpuMs: processes.cpuMs(), disk: trial.bytesOnDisk() };
  };
  const before = await atRest();

  const folders = Array.from({ length: WORKTREES }, (_, index) => join(home, `worktree-${index}`));
  const times = [];
  for (const repo_id of folders) {
    git(root, 'worktree', 'add', '--quiet', repo_id);
    const question = { repo_id, symbol: 'get_object_or_404', relation: 'callers' };
    times.push(
      await timeOf(async () => {
        const answer = await client.callTool({
          name: 'analyze_relationships',
          arguments: question,
        });
        const { text } = answer.content[0];
        if (answer.isError || /partial/i.test(text)) throw new Error(`No whole answer: ${text}`);
      }),
    );
  }
  const added = await atRest();
  for (const folder of folders) git(root, 'worktree', 'remove', '--force', folder);
  const states = { before, [`with ${WORKTREES}`]: added, 'once removed': await atRest() };
  return { times, states };
}
