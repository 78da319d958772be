import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cairnByDefault } from '../contenders';
import { django, filesIn } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, mebibytes, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { freshCall } from './saves';

/** Long enough for what follows a spell of work: threads end, and the index is tidied. */
export const WIND_DOWN_MS = 40_000;
const IDLE_MS = 5 * 60_000;

const SYMBOL = 'django/shortcuts.py:get_object_or_404';
const NOTE = 'A missing object is a 404, so views use `get_object_or_404`.';

/** Something of each feature, so that none is idle merely for having nothing. */
const CALLS = {
  remember: { text: NOTE },
  recall: { query: 'missing object' },
  team_remember: {
    type: 'gotcha',
    name: 'missing-objects',
    description: NOTE,
    fact: NOTE,
    why: NOTE,
    how_to_apply: NOTE,
    commit: false,
    gate: { verified: true, durable: true, rediscovery_minutes: 45, not_derivable: true },
  },
  orient: { task: 'Return a 404 for a missing page' },
  fleet_publish_intent: { agent_id: 'bench', touched: [SYMBOL], intent: 'bug_fix/logic_error' },
  get_symbol_context: { symbol: SYMBOL },
};

export async function idle(): Promise<Table[]> {
  announce(`Idling on ${django.name} for ${IDLE_MS / 60_000} minutes`);
  const { cpuMs, written, bytes } = await withTrial(cairnByDefault, django, measure);
  const rows = [
    ['', cairnByDefault.name],
    ['share of a core, all processes', `${((100 * cpuMs) / IDLE_MS).toFixed(2)}%`],
    ['files written in its home', written.join(', ') || 'none'],
    ['memory at the end, all processes', mebibytes(bytes)],
  ];
  const title = `Idle for ${IDLE_MS / 60_000} minutes on ${django.name}, with an agent connected`;
  return [{ title, rows }];
}

async function measure(trial: Trial) {
  const processes = watchProcesses();
  await trial.indexWhole();
  const ask = await trial.connect();
  for (const [name, input] of Object.entries(CALLS)) await trial.call(name, input);
  appendFileSync(join(trial.sandbox.root, 'django/shortcuts.py'), freshCall().source);
  await ask('impact', SYMBOL);
  processes.stop();
  await sleep(WIND_DOWN_MS);

  const [cpuBefore, since] = [processes.cpuMs(), Date.now()];
  await sleep(IDLE_MS);
  const folder = cairnByDefault.dataFolder(trial.sandbox);
  const written = filesIn(folder).filter((path) => statSync(join(folder, path)).mtimeMs > since);
  return { cpuMs: processes.cpuMs() - cpuBefore, written, bytes: processes.bytes() };
}
