import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cairnByDefault, codegraph, HEADINGS, type Question } from '../contenders';
import { django, sourcesOf } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, compared, mebibytes, median, milliseconds, quantile } from '../report';
import type { Table } from '../report';
import { withTrial, type Ask, type Trial } from '../trial';
import { WIND_DOWN_MS } from './idle';
import { SAVES, SETTLE_MS, timeSaves } from './saves';

const QUESTIONS: Question[] = ['find_symbol', 'callers', 'impact', 'find_code'];
const SUBJECTS = 50;

const SAVED_FILES = {
  'an ordinary file': 'django/contrib/sitemaps/views.py',
  'a much imported file': 'django/db/__init__.py',
};

export async function serving(): Promise<Table[]> {
  const names = subjects();
  const results = [];
  for (const contender of [cairnByDefault, codegraph]) {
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
    row(`memory after ${WIND_DOWN_MS / 1000} s idle, all processes`, ({ idle }) => idle, mebibytes),
  ];
  const title = `Serving ${django.name} over MCP on stdio: ${SAVES} saves, ${SUBJECTS} subjects`;
  return [{ title, rows }];
}

async function measure(trial: Trial, names: string[]) {
  await trial.indexWhole();
  await sleep(3 * SETTLE_MS);
  await trial.stop();
  const processes = watchProcesses();
  const ask = await trial.connect();
  await ask('find_symbol', 'Model');
  processes.stop();
  await sleep(3 * SETTLE_MS);

  const queries = {};
  for (const question of QUESTIONS) {
    queries[question] = [];
    for (const name of names) queries[question].push(await timeQuery(ask, question, name));
  }
  const saves = {};
  for (const [file, path] of Object.entries(SAVED_FILES)) {
    saves[file] = await timeSaves(ask, join(trial.sandbox.root, path));
  }
  await sleep(WIND_DOWN_MS);
  return { queries, saves, idle: processes.bytes() };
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
