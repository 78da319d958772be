import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { cairnByDefault, codegraph, HEADINGS } from '../contenders';
import { django } from '../downloads';
import { announce, compared, median, milliseconds, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { SETTLE_MS } from './saves';

const REPEATS = 9;

export async function start({ runs }): Promise<Table[]> {
  announce(`Restarting on ${django.name}`);
  const ours = await withTrial(cairnByDefault, django, async (trial) => ({
    restart: await timeRestarts(trial, runs),
    ...(await timeCommands(trial)),
  }));
  const theirs = await withTrial(codegraph, django, (trial) => timeRestarts(trial, runs));
  const { restart, ...commands } = ours;
  return [
    {
      title: `${django.name}, unchanged, with no process running: median of ${runs}`,
      rows: [HEADINGS, compared('restart to first answer', [restart, theirs], milliseconds)],
    },
    {
      title: `From process start, with the engine running: median of ${REPEATS}`,
      rows: [
        ['', 'time'],
        ...Object.entries(commands).map(([name, time]) => [name, milliseconds(time)]),
      ],
    },
  ];
}

async function timeRestarts(trial: Trial, runs: number) {
  await trial.indexWhole();
  // A file's stamp is trusted only once it is two seconds old.
  await sleep(3 * SETTLE_MS);
  const times = [];
  while (times.length < runs) {
    await trial.stop();
    times.push(await timeOf(() => firstAnswer(trial)));
  }
  return median(times);
}

async function firstAnswer(trial: Trial) {
  const ask = await trial.connect();
  const { text } = await ask('callers', 'get_object_or_404');
  if (!text.includes('get_object_or_404')) throw new Error(`The first answer was: ${text}`);
}

async function timeCommands(trial: Trial) {
  const { root } = trial.sandbox;
  await trial.call('remember', { text: 'A missing object is a 404: use `get_object_or_404`.' });
  const prompt = 'Why does `get_object_or_404` raise?';
  const commands = {
    'the bridge, to its list of tools': async () => (await trial.openClient()).listTools(),
    "a prompt's hook, with context": async () => {
      // A session is told each thing once.
      const payload = JSON.stringify({ cwd: root, prompt, session_id: randomUUID() });
      const reply = await trial.run(['hook', 'claude', 'prompt'], payload);
      if (!reply.includes('missing object')) throw new Error(`The hook replied: ${reply}`);
    },
    '`cairn callers`': () => trial.run(['callers', 'get_object_or_404']),
  };
  const medians: Record<string, number> = {};
  for (const [name, command] of Object.entries(commands)) {
    await sleep(SETTLE_MS);
    const times = [];
    while (times.length < REPEATS) times.push(await timeOf(command));
    medians[name] = median(times);
  }
  return medians;
}
