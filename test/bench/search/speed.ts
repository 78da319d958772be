import { setTimeout as sleep } from 'node:timers/promises';
import { IDLE_MS } from '../../../main/search/embedding/model-process';
import { cairnByDefault, codegraph, HEADINGS } from '../contenders';
import { django } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, compared, mebibytes, median, milliseconds, quantile } from '../report';
import { seconds, timeOf, type Table } from '../report';
import { WIND_DOWN_MS } from '../speed/idle';
import { withTrial, type Ask, type Trial } from '../trial';
import { withIndexed } from './indexed';
import { docstringQuestions, nameQuestions, type Question } from './tasks';

const QUERIES = 100;

/** Indexes Django from nothing with default settings, and asks it questions one at a time. */
export async function searchSpeed({ runs }: { runs: number }): Promise<Table[]> {
  const asked = await withIndexed(django.folder(), async ({ index, symbols }) => {
    // This also downloads the model, which is not timed.
    await index();
    const [sentences, names] = [docstringQuestions(symbols()), nameQuestions(symbols()).exact];
    return { 'a new sentence': sentences, 'the same again': sentences, 'a name': names };
  });

  const contenders = [cairnByDefault, codegraph];
  const times = contenders.map((): number[] => []);
  const served: Awaited<ReturnType<typeof serve>>[] = [];
  for (let run = 1; run <= runs; run++) {
    for (const [at, contender] of contenders.entries()) {
      announce(`Indexing ${django.name} with ${contender.name}, ${run} of ${runs}`);
      await withTrial(contender, django, async (trial) => {
        const processes = watchProcesses();
        const began = performance.now();
        await trial.indexWhole({ isIdle: false });
        times[at].push(performance.now() - began);
        processes.stop();
        if (run === runs) served.push(await serve(trial, asked, processes.bytes));
      });
    }
  }

  const row = (
    label: string,
    figure: (each: (typeof served)[0]) => number,
    format = milliseconds,
  ) => compared(label, served.map(figure), format);
  const rows = [
    HEADINGS,
    compared(`until all is covered, median of ${runs}`, times.map(median), seconds),
    row('memory then, all processes', ({ covered }) => covered, mebibytes),
    row(
      `memory ${WIND_DOWN_MS / 1000} s later, with an agent`,
      ({ settled }) => settled,
      mebibytes,
    ),
    ...Object.keys(asked).flatMap((kind) => [
      row(`${kind}, median`, ({ queries }) => median(queries[kind])),
      row(`${kind}, 95th percentile`, ({ queries }) => quantile(queries[kind], 0.95)),
    ]),
    row('memory after those queries', ({ busy }) => busy, mebibytes),
    row(`memory ${(IDLE_MS + WIND_DOWN_MS) / 1000} s later`, ({ idle }) => idle, mebibytes),
  ];
  const title = `Search by meaning on ${django.name}, from process start. codegraph has keywords only`;
  return [{ title, rows }];
}

async function serve(trial: Trial, asked: Record<string, Question[]>, bytes: () => number) {
  const covered = bytes();
  const ask = await trial.connect();
  await sleep(WIND_DOWN_MS);
  const settled = bytes();
  const queries: Record<string, number[]> = {};
  for (const [kind, questions] of Object.entries(asked)) {
    queries[kind] = await timeQueries(ask, questions.slice(0, QUERIES));
  }
  const busy = bytes();
  await sleep(IDLE_MS + WIND_DOWN_MS);
  return { covered, settled, queries, busy, idle: bytes() };
}

async function timeQueries(ask: Ask, questions: Question[]): Promise<number[]> {
  const times: number[] = [];
  for (const { query } of questions) times.push(await timeOf(() => ask('find_code', query)));
  return times;
}
