import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../../main/platform/lifetime';
import { writeShop } from '../../../soak/support/project';
import { library } from '../../accuracy/libraries';
import { cairnByDefault } from '../../contenders';
import { largePython, type Corpus } from '../../downloads';
import { announce, median, milliseconds, type Table } from '../../report';
import { withTrial, type Trial } from '../../trial';
import { appLauncher } from '../../window/app';
import { timeViews } from '../../window/views';
import { timeHooks } from '../hooks';
import { SETTLE_MS } from '../saves';
import { timeCommands } from './commands';
import { timeOperations } from './operations';

export interface Subject {
  corpus: Corpus;
  /** A much used function. */
  file: string;
  name: string;
  task: string;
}

/** The first time, and then the repeats. */
export type Times = Record<string, number[]>;

export const SWEPT: Record<string, Subject> = {
  small: {
    corpus: library('werkzeug'),
    file: 'werkzeug/http.py',
    name: 'parse_options_header',
    task: 'a quoted semicolon in a header value splits the options',
  },
  large: {
    corpus: largePython,
    file: 'homeassistant/helpers/event.py',
    name: 'async_track_time_interval',
    task: 'a periodic update keeps firing after its integration is unloaded',
  },
};

/** The soak's shop lies beside the corpus, so that its examples of each operation apply. */
const withShop = {
  ...cairnByDefault,
  prepare({ root }) {
    writeShop(root);
  },
};

export function sweep(subject: Subject, runs: number): Promise<Table[]> {
  return withTrial(withShop, subject.corpus, async (trial) => {
    announce(`Indexing ${subject.corpus.name}`);
    await trial.indexWhole();
    await sleep(3 * SETTLE_MS);
    const parts = {
      Operations: () => timeOperations(trial, subject, runs),
      Hooks: () => timeHooks(trial, subject, runs + 1),
      Commands: () => timeCommands(trial, subject, runs),
      Views: () => timeWindow(trial, subject, runs),
    };
    const tables = [];
    for (const [part, measure] of Object.entries(parts)) {
      announce(part);
      tables.push(tableOf(`${part} on ${subject.corpus.name}`, await measure()));
    }
    return tables;
  });
}

async function timeWindow(trial: Trial, { file, name }: Subject, runs: number) {
  const { results } = JSON.parse(await trial.call('find_symbol', { name, file_path: file }));
  await trial.stop();
  const lifetime = new Lifetime();
  try {
    const { page } = await (await appLauncher(trial.env, lifetime))();
    return await timeViews(page, { repo: 'project', symbol: results[0].id }, runs);
  } finally {
    await lifetime.close();
  }
}

function tableOf(title: string, times: Times): Table {
  const all = Object.entries(times)
    .map(([name, [first, ...later]]) => ({ name, first, later: median(later) }))
    .sort((a, b) => b.later - a.later);
  const rowOf = ({ name, first, later }) => [name, ...[first, later].map(milliseconds)];
  const [first, later] = ['first', 'later'].map((key) => median(all.map((each) => each[key])));
  const summary = rowOf({ name: `the median of these ${all.length}`, first, later });
  return { title, rows: [['', 'First', 'Later'], summary, ...all.map(rowOf)] };
}
