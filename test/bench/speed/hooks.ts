import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOOK_EVENTS } from '../../../main/agents/hooks/events';
import { cairnByDefault } from '../contenders';
import { django } from '../downloads';
import { announce, median, milliseconds, quantile, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { SETTLE_MS } from './saves';

const SESSIONS = 40;
const SUBJECT = {
  file: 'django/shortcuts.py',
  name: 'get_object_or_404',
  task: 'password reset tokens are still valid after the user changes their email',
};

const logLine = (_: unknown, at: number) =>
  `2025-01-01 12:00:01 INFO worker ${at} served /orders/${at.toString(36)} from the cache\n`;
const otherPrompts = ({ file, name, task }) => ({
  'a task in words': task,
  'in German': 'Nach dem Ändern der Adresse bleibt das Token zum Zurücksetzen gültig',
  'a log of 200 KB': `${Array.from({ length: 2800 }, logLine).join('')}Traceback (most recent call last):
  File "/srv/${file}", line 78, in ${name}
Http404: No Order matches the given query.`,
});

export async function hooks(): Promise<Table[]> {
  announce(`Running each hook on ${django.name}`);
  const times = await withTrial(cairnByDefault, django, async (trial) => {
    await trial.indexWhole();
    return timeHooks(trial, SUBJECT, SESSIONS);
  });
  const rows = Object.entries(times).map(([event, all]) => [
    `\`${event}\``,
    ...[median(all), quantile(all, 0.95)].map(milliseconds),
  ]);
  const title = `Each hook from start to exit, on ${django.name} with the model on: ${SESSIONS} sessions`;
  return [{ title, rows: [['', 'median', '95th percentile'], ...rows] }];
}

export async function timeHooks(trial: Trial, subject: typeof SUBJECT, sessions: number) {
  const { root: cwd } = trial.sandbox;
  const { file, name } = subject;
  await trial.call('remember', { text: `A missing object is a 404: use \`${name}\`.` });
  await sleep(3 * SETTLE_MS);

  const old_string = `def ${name}(`;
  const edit = { tool_name: 'Edit', tool_input: { file_path: file, old_string } };
  const times = Object.fromEntries(HOOK_EVENTS.map((event) => [event, []]));
  for (let count = 0; count < sessions; count++) {
    const payloads = {
      'subagent-start': { agent_id: 'helper' },
      prompt: {
        prompt: `Why does \`${name}\` raise for a missing object in view ${count}?`,
      },
      'before-edit': edit,
      'after-edit': edit,
      'after-shell': { tool_name: 'Bash' },
      'before-call': { tool_name: 'mcp__cairn__recall', tool_input: { query: 'views' } },
    };
    const expected = { start: 'is indexed', prompt: 'missing object' };
    const session_id = randomUUID();
    for (const event of HOOK_EVENTS) {
      if (event === 'after-edit')
        appendFileSync(join(cwd, file), `\n\ndef added_${count}():\n    pass\n`);
      const input = JSON.stringify({ cwd, session_id, ...payloads[event] });
      const run = async () => {
        const reply = await trial.run(['hook', 'claude', event], input);
        if (!reply.includes(expected[event] ?? '')) throw new Error(`${event} replied: ${reply}`);
      };
      times[event].push(await timeOf(run));
    }
    for (const [kind, prompt] of Object.entries(otherPrompts(subject))) {
      const input = JSON.stringify({ cwd, session_id: randomUUID(), prompt });
      const time = await timeOf(() => trial.run(['hook', 'claude', 'prompt'], input));
      (times[`prompt, ${kind}`] ??= []).push(time);
    }
  }
  return times;
}
