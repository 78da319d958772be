import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { announce, type Table } from '../report';
import { withIndexed } from './indexed';
import { mean, withSearchers } from './searchers';

interface Target {
  path: string;
  start_line?: number;
  end_line?: number;
}

/** `checkouts` holds a folder for each repository of the labels, by its name, at their commit. */
export async function labelQuality({
  labels,
  checkouts,
}: Record<string, string>): Promise<Table[]> {
  if (!labels || !checkouts) {
    console.error('  Skipping search/labels, which needs --labels and --checkouts.');
    return [];
  }
  const rows = [['Repository', 'Queries', 'Plain BM25', 'find_code']];
  const all: number[][] = [];
  const rowOf = (name: string, scores: number[][]) => [
    name,
    String(scores.length),
    ...scores[0].map((_, searcher) => mean(scores.map((each) => each[searcher])).toFixed(3)),
  ];
  for (const { repository, root, queries } of JSON.parse(readFileSync(labels, 'utf8'))
    .repositories) {
    announce(`Searching ${repository}`);
    const scores = await withIndexed(
      join(checkouts, basename(repository), root),
      async (indexed) => {
        await indexed.index();
        const spans = new Map(indexed.symbols().map((symbol) => [symbol.id, symbol]));
        const covers = (id: string, { path, start_line, end_line }: Target) => {
          const { startLine = 1, endLine = Infinity } = spans.get(id) ?? {};
          const overlaps = !start_line || (startLine <= end_line && start_line <= endLine);
          return id.split(':', 1)[0] === path && overlaps;
        };
        return withSearchers(indexed, async (searchers) => {
          const each: number[][] = [];
          for (const { query, targets } of queries) {
            const lists = await Promise.all(
              Object.values(searchers).map((search) => search(query)),
            );
            const ranksIn = (ids: string[]) =>
              targets.map((target: Target) => ids.findIndex((id) => covers(id, target)));
            each.push(lists.map((ids) => ndcg(ranksIn(ids))));
          }
          return each;
        });
      },
    );
    rows.push(rowOf(repository, scores));
    all.push(...scores);
  }
  return [{ title: 'NDCG@10 on labelled queries', rows: [...rows, rowOf('All', all)] }];
}

/** By the place, from 0, of each target's first result. A missed one has -1. */
function ndcg(places: number[]) {
  const gainOf = (each: number[]) => each.reduce((sum, place) => sum + 1 / Math.log2(place + 2), 0);
  return gainOf([...new Set(places)].filter((place) => place >= 0)) / gainOf([...places.keys()]);
}
