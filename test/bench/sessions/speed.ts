import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cairnByDefault } from '../contenders';
import { django } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, mebibytes, median, milliseconds, quantile, seconds, timeOf } from '../report';
import { withTrial, type Trial } from '../trial';

const TURNS = 10;
const ROUNDS = 30;

/** Imports transcripts in Claude Code's format, and then times hooks with all of them on record. */
export function sessionSpeed({ sessions = 5000 }) {
  return withTrial(cairnByDefault, django, async (trial: Trial) => {
    const { root, home } = trial.sandbox;
    announce(`Writing ${sessions} transcripts`);
    const folder = join(home, '.claude/projects/project');
    const prose = readFileSync(join(root, 'django/db/models/query.py'), 'utf8');
    mkdirSync(folder, { recursive: true });
    let bytes = 0;
    for (let count = 0; count < sessions; count++) {
      const text = transcriptOf(root, prose, count);
      writeFileSync(join(folder, `${count}.jsonl`), text);
      bytes += Buffer.byteLength(text);
    }
    await trial.indexWhole();
    const database = join(cairnByDefault.dataFolder(trial.sandbox), 'cairn.db');
    await trial.stop();
    const empty = statSync(database).size;

    announce('Importing');
    const processes = watchProcesses();
    await trial.run(['status']);
    const time = await timeOf(() => trial.run(['sessions', 'import']));
    const memory = processes.stop();
    await trial.stop();
    const disk = ((statSync(database).size - empty) / (sessions * TURNS)) * 1000;
    const imported = [
      mebibytes(bytes),
      seconds(time),
      mebibytes(memory),
      `${(disk / 2 ** 20).toFixed(1)} MiB`,
    ];
    return [
      {
        title: `Importing ${sessions} sessions of ${TURNS} turns`,
        rows: [['transcripts', 'time', 'peak memory', 'disk per 1,000 turns'], imported],
      },
      {
        title: `Each hook from start to exit, with those on record: ${ROUNDS} sessions`,
        rows: [['', 'median', '95th percentile'], ...(await hookTimes(trial, folder, prose))],
      },
    ];
  });
}

async function hookTimes(trial: Trial, folder: string, prose: string) {
  const { root: cwd } = trial.sandbox;
  await trial.indexWhole();
  const times: Record<string, number[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    const [session_id, transcript_path] = [randomUUID(), join(folder, `live-${round}.jsonl`)];
    const failure = { tool_input: { command: 'pytest' }, error: prose.slice(0, 9000) };
    const steps: [string, string, object?][] = [
      ['start', '`start`'],
      ['prompt', '`prompt`, to continue', { prompt: 'Continue where we left off.' }],
      ['prompt', '`prompt`, a correction', { prompt: `No, never load queryset ${round} eagerly.` }],
      ['after-shell', '`after-shell`', { tool_name: 'Bash', ...failure }],
      ['turn-end', '`turn-end`', { last_assistant_message: prose.slice(0, 1000) }],
      ['end', '`end`'],
    ];
    for (const [event, label, payload] of steps) {
      if (event === 'turn-end') writeFileSync(transcript_path, transcriptOf(cwd, prose, round));
      const input = JSON.stringify({ cwd, session_id, transcript_path, ...payload });
      (times[label] ??= []).push(await timeOf(() => trial.run(['hook', 'claude', event], input)));
    }
  }
  return Object.entries(times).map(([label, all]) => [
    label,
    ...[median(all), quantile(all, 0.95)].map(milliseconds),
  ]);
}

/** Each turn has a prompt of 200 characters, four commands, one of which fails, and an answer of 1,000. */
function transcriptOf(cwd: string, prose: string, seed: number) {
  const [sessionId, lines] = [randomUUID(), []];
  let at = Date.UTC(2025, 0) + seed * 3_600_000;
  const words = (length: number) =>
    prose.substr(((at / 1000) * 997) % (prose.length - length), length);
  const add = (type: string, content) => {
    const timestamp = new Date((at += 5000)).toISOString();
    const message = { role: type, content };
    lines.push(JSON.stringify({ type, message, uuid: randomUUID(), timestamp, cwd, sessionId }));
  };
  for (let turn = 0; turn < TURNS; turn++) {
    add('user', `Look at this part: ${words(180)}`);
    for (const [id, command] of ['git diff', 'cat query.py', 'ls -R', 'pytest -x'].entries()) {
      add('assistant', [{ type: 'tool_use', id: `${at}${id}`, name: 'Bash', input: { command } }]);
      const result = { tool_use_id: `${at - 5000}${id}`, content: words(4350), is_error: id === 3 };
      add('user', [{ type: 'tool_result', ...result }]);
    }
    add('assistant', [{ type: 'text', text: words(1000) }]);
  }
  return `${lines.join('\n')}\n`;
}
