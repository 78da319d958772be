import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CONTENDERS, HEADINGS, type Question } from '../contenders';
import { django, sourcesOf } from '../downloads';
import { watchMemory } from '../memory';
import { announce, compared, mebibytes, median, milliseconds, quantile } from '../report';
import type { Table } from '../report';
import { withTrial, type Ask, type Trial } from '../trial';

const QUESTIONS: Question[] = ['find_symbol', 'callers', 'impact', 'find_code'];
const SUBJECTS = 50;

const SAVED_FILES = {
  'an ordinary file': 'django/contrib/sitemaps/views.py',
  'a much imported file': 'django/db/__init__.py',
};
const SAVES = 10;
const SAVE_POLL_MS = 5;
const SAVE_TIMEOUT_MS = 30_000;

/** Lets work in the background end, so that it is not charged to the next measurement. */
const SETTLE_MS = 1000;
const IDLE_MS = 15_000;

export async function serving(): Promise<Table[]> {
  const names = subjects();
  const results = [];
  for (const contender of CONTENDERS) {
    announce(`Serving ${django.name} with ${contender.name}`);
    results.push(await withTrial(contender, django, (trial) => measure(trial, names)));
  }

  const row = (label, figure, format = milliseconds) =>
    compared(label, results.map(figure), format);
  const rows = [
    HEADINGS,
    ...Object.keys(SAVED_FILES).map((file) =>
      row(`save to answer, ${file}`, ({ saves }) => median(saves[file])),
    ),
    ...QUESTIONS.flatMap((question) => [
      row(`${question}, median`, ({ queries }) => median(queries[question])),
      row(`${question}, 95th percentile`, ({ queries }) => quantile(queries[question], 0.95)),
    ]),
    row(`memory after ${IDLE_MS / 1000} s idle, all processes`, ({ idle }) => idle, mebibytes),
  ];
  const title = `Serving ${django.name} over MCP on stdio: ${SAVES} saves, ${SUBJECTS} subjects`;
  return [{ title, rows }];
}

async function measure(trial: Trial, names: string[]) {
  await trial.index();
  await trial.stop();
  const memory = watchMemory();
  const ask = await trial.connect();
  await ask('find_symbol', 'Model');
  memory.stop();
  await sleep(3 * SETTLE_MS);

  const queries = {};
  for (const question of QUESTIONS) {
    queries[question] = [];
    for (const name of names) queries[question].push(await timeQuery(ask, question, name));
  }
  const saves = {};
  for (const [file, path] of Object.entries(SAVED_FILES)) {
    saves[file] = await timeSaves(ask, join(trial.place.root, path));
  }
  await sleep(IDLE_MS);
  return { queries, saves, idle: memory.current() };
}

/** Functions that are defined once and called, spread evenly from the most called to the least. */
function subjects() {
  const text = sourcesOf(django).join('\n');
  const definitions = countMatches(text, /(?:\bdef |\bclass |^ *(?=\w+ = ))(\w+)/gm);
  const mentions = countMatches(text, /\b(\w+)\(/g);
  const names = [...countMatches(text, /^def ([a-z]+_\w+)/gm).keys()]
    .filter((name) => definitions.get(name) === 1 && mentions.get(name) > 1)
    .sort((a, b) => mentions.get(b) - mentions.get(a));
  const step = names.length / SUBJECTS;
  return Array.from({ length: SUBJECTS }, (_, index) => names[Math.floor(index * step)]);
}

function countMatches(text: string, pattern: RegExp) {
  const counts = new Map<string, number>();
  for (const [, name] of text.matchAll(pattern)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

async function timeQuery(ask: Ask, question: Question, name: string) {
  const subject = question === 'find_code' ? name.replaceAll('_', ' ') : name;
  const start = performance.now();
  const { ok, text } = await ask(question, subject);
  if (!ok) throw new Error(`${question} of ${subject} failed: ${text}`);
  return performance.now() - start;
}

/** Each save brings a new function and its caller, and counts until that caller is listed. */
async function timeSaves(ask: Ask, path: string) {
  const original = readFileSync(path, 'utf8');
  const times = [];
  while (times.length < SAVES) {
    await sleep(SETTLE_MS);
    const [callee, caller] = [freshName(), freshName()];
    const added = `\n\ndef ${callee}():\n    pass\n\n\ndef ${caller}():\n    ${callee}()\n`;
    const start = performance.now();
    writeFileSync(path, original + added);
    while (!(await ask('callers', callee)).text.includes(caller)) {
      if (performance.now() - start > SAVE_TIMEOUT_MS) throw new Error(`${path} was never seen.`);
      await sleep(SAVE_POLL_MS);
    }
    times.push(performance.now() - start);
  }
  return times;
}

/** Unlike any other name, so that no suggestion of a similar one can pass for the answer. */
function freshName() {
  return `f${randomUUID().slice(-12)}`;
}
