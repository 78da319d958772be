import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import fc from 'fast-check';
import { locateHome } from '../../../main/platform/home';
import { readServerInfo } from '../../../main/server/server-info';
import { cairnByDefault as cairn } from '../contenders';
import { django, filesIn } from '../downloads';
import { announce, median, milliseconds, quantile, type Table } from '../report';
import { withTrial, type Trial } from '../trial';

const AGENTS = 50;
const DURATION_MS = 60_000;
/** Few enough that agents keep meeting. */
const FUNCTIONS = 400;
const SETTLE_MS = 3000;
/** These calls wait for their own save to be indexed, which no model is quick enough to do. */
const HASTY = 'fleet_record_episode, sent with the save';

const anyPause = fc.integer({ min: 300, max: 1200 });
const anyRound = fc.record({
  subject: fc.nat(FUNCTIONS - 1),
  destructive: fc.nat(9).map((tenth) => tenth === 0),
  isHasty: fc.nat(9).map((tenth) => tenth === 0),
  pauses: fc.tuple(anyPause, anyPause, anyPause, anyPause),
});

export async function fleet(): Promise<Table[]> {
  announce(`${AGENTS} agents at work on ${django.name}`);
  const { times, counts } = await withTrial(cairn, django, measure);
  const timeRows = Object.entries(times).map(([name, all]) => [
    name,
    String(all.length),
    ...[median(all), quantile(all, 0.95), Math.max(...all)].map(milliseconds),
  ]);
  return [
    {
      title: `${AGENTS} agents over MCP on ${django.name}, for ${DURATION_MS / 1000} s`,
      rows: [['', 'calls', 'median', '95th percentile', 'slowest'], ...timeRows],
    },
    {
      title: "Their answers, checked against the agents' own record",
      rows: [['', 'count'], ...Object.entries(counts).map(([label, count]) => [label, `${count}`])],
    },
  ];
}

async function measure(trial: Trial) {
  const { root } = trial.sandbox;
  await trial.indexWhole();
  const server = readServerInfo(locateHome(cairn.env(trial.sandbox)));
  const clients = await Promise.all(Array.from({ length: AGENTS }, () => connect(server)));
  await sleep(SETTLE_MS);

  const run = {
    root,
    subjects: functionsIn(root),
    end: performance.now() + DURATION_MS,
    times: {
      fleet_publish_intent: [],
      fleet_record_episode: [],
      fleet_withdraw_intent: [],
      [HASTY]: [],
    },
    counts: { 'claims granted': 0, 'granted twice': 0, 'class C due': 0, 'class C missed': 0 },
  };
  await Promise.all(clients.map((client, index) => work(client, index, run)));
  await Promise.all(clients.map((client) => client.close()));
  return run;
}

async function connect({ port, token }) {
  const client = new Client({ name: 'bench', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const url = new URL(`http://127.0.0.1:${port}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return client;
}

/** One agent: it publishes, saves, records and withdraws, and pauses after each as a model would. */
async function work(client: Client, index: number, { root, subjects, end, times, counts }) {
  const agent_id = `agent-${index}`;
  const ask = async (name: string, input = {}, row = name) => {
    const start = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: { agent_id, ...input } });
    times[row].push(performance.now() - start);
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    return content[0].text;
  };

  await sleep((index * 3000) / AGENTS);
  const rounds = fc.sample(fc.noBias(anyRound), { seed: index, numRuns: 100 });
  for (const [round, { subject, destructive, isHasty, pauses }] of rounds.entries()) {
    if (performance.now() > end) return;
    const target = subjects[subject];
    const intent = destructive ? 'refactor/change_signature' : 'bug_fix/logic_error';
    const declared = { touched: [target.id], intent, assignment: `Round ${round} of ${agent_id}` };

    if ((await ask('fleet_publish_intent', declared)).includes('The claim is yours')) {
      counts['claims granted']++;
      if (target.holder) counts['granted twice']++;
      target.holder = agent_id;
    }
    // From now on this work counts: the episode is recorded before the intent is withdrawn.
    target.work.push({ agent_id, destructive });
    await sleep(pauses[0]);

    edit(root, target, `_${index}_${round}`, destructive);
    if (!isHasty) await sleep(pauses[3]);
    const isDue = target.work.some(
      (other) => other.agent_id !== agent_id && (other.destructive || destructive),
    );
    const answer = await ask('fleet_record_episode', declared, isHasty ? HASTY : undefined);
    if (isDue) counts['class C due']++;
    if (isDue && !/^Class C:/m.test(answer)) counts['class C missed']++;
    await sleep(pauses[1]);

    if (target.holder === agent_id) target.holder = undefined;
    await ask('fleet_withdraw_intent');
    await sleep(pauses[2]);
  }
}

/** Top-level functions whose parameters fit on one line, spread evenly over the files. */
function functionsIn(root: string) {
  const all = filesIn(root, '.py').flatMap((path) => {
    const heads = readFileSync(join(root, path), 'utf8').matchAll(/^def (\w+)\([\w, =]+\):$/gm);
    const file = path.replaceAll('\\', '/');
    return [...heads].map(([, name]) => ({ id: `${file}:${name}`, path, name, work: [] }));
  });
  const step = all.length / FUNCTIONS;
  return Array.from({ length: FUNCTIONS }, (_, index) => all[Math.floor(index * step)]);
}

function edit(root: string, { path, name }, word: string, destructive: boolean) {
  const file = join(root, path);
  const head = new RegExp(`^(def ${name}\\(.+)\\):$`, 'm');
  const edited = destructive ? `$1, ${word}=None):` : `$1):\n    ${word} = None`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(head, edited));
}
