import { basename, resolve } from 'node:path';
import { LIBRARIES } from '../accuracy/libraries';
import { django, type Corpus } from '../downloads';
import { announce, type Table } from '../report';
import { withIndexed, type Indexed } from './indexed';
import { mean, withSearchers, type Searcher } from './searchers';
import { commitQuestions, docstringQuestions, nameQuestions, removeDocstrings } from './tasks';
import type { Question } from './tasks';

const libraries = (...names: string[]) =>
  names.map((name) => LIBRARIES.find((library) => library.name.startsWith(`${name} `)));

export const TUNED_ON = libraries('rich', 'jinja2', 'requests', 'rxjs');
/** Nothing is chosen by their scores, so they show how the ranking carries over to unseen code. */
export const HELD_OUT = [...libraries('werkzeug'), django];

const HEADINGS = ['Queries', 'Plain BM25', 'find_code'];

export async function docstringQuality(corpora: Corpus[]): Promise<Table[]> {
  const sentences = [['Repository', ...HEADINGS, 'find_code / BM25']];
  const names = [];
  for (const corpus of corpora) {
    announce(`Searching ${corpus.name}`);
    await withIndexed(corpus.folder(), async (indexed) => {
      const questions = await withoutDocstrings(indexed);
      const tasks = Object.entries(nameQuestions(indexed.symbols()));
      const [ranks, ...nameRanks] = await ranksOf(indexed, [
        questions,
        ...tasks.map(([, each]) => each),
      ]);
      sentences.push([corpus.name, ...reciprocalRankCells(ranks)]);
      tasks.forEach(([task], index) => names.push({ task, ranks: nameRanks[index] }));
    });
  }

  const nameRows = ['exact', 'split', 'typo'].map((task) => {
    const all = names.filter((each) => each.task === task);
    const ranks = all[0].ranks.map((_, searcher) => all.flatMap((each) => each.ranks[searcher]));
    const first = (each: number[]) =>
      `${(100 * mean(each.map((rank) => Number(rank === 1)))).toFixed(1)}%`;
    return [task, String(ranks[0].length), ...ranks.map(first)];
  });
  return [
    {
      title: "MRR@10 of a function by its docstring's first sentence, docstrings removed",
      rows: sentences,
    },
    {
      title: 'A unique name comes first, in all of those repositories',
      rows: [['Name', ...HEADINGS], ...nameRows],
    },
  ];
}

export async function commitQuality({ repository }: { repository?: string }): Promise<Table[]> {
  if (!repository) {
    console.error('  Skipping search/commits, which needs --repository.');
    return [];
  }
  const [ranks] = await withIndexed(resolve(repository), async (indexed) => {
    await indexed.index();
    return ranksOf(indexed, [commitQuestions(indexed.root, indexed.symbols())]);
  });
  const rows = [
    ['Repository', ...HEADINGS, 'find_code / BM25'],
    [basename(resolve(repository)), ...reciprocalRankCells(ranks)],
  ];
  return [{ title: 'MRR@10 of the functions that a commit changed, by its subject', rows }];
}

/** Leaves the folder indexed without them, and returns them as questions. */
export async function withoutDocstrings(indexed: Indexed) {
  await indexed.index(false);
  const questions = docstringQuestions(indexed.symbols());
  removeDocstrings(indexed.root, indexed.symbols());
  await indexed.index();
  return questions;
}

/** By task, then by searcher: the place of each question's first answer, or Infinity. */
function ranksOf(indexed: Indexed, tasks: Question[][]) {
  return withSearchers(indexed, async (searchers) => {
    const ranks: number[][][] = [];
    for (const questions of tasks) {
      ranks.push(
        await Promise.all(Object.values(searchers).map((search) => ranksBy(search, questions))),
      );
    }
    return ranks;
  });
}

async function ranksBy(search: Searcher, questions: Question[]) {
  const ranks: number[] = [];
  for (const { query, answers } of questions) {
    ranks.push((await search(query)).findIndex((id) => answers.includes(id)) + 1 || Infinity);
  }
  return ranks;
}

function reciprocalRankCells(ranks: number[][]) {
  const scores = ranks.map((each) => mean(each.map((rank) => 1 / rank)));
  const gain = scores.at(-1) / scores[0];
  return [String(ranks[0].length), ...scores.map((score) => score.toFixed(3)), gain.toFixed(2)];
}
