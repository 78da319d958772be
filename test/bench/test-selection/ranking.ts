import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../../main/platform/collections';
import { connect } from '../../../main/platform/database/connection';
import { fnv } from '../../../main/platform/hash';
import { anyOf, indexable, TOKENIZER, wordsOf } from '../../../main/search';
import { announce, median, type Table } from '../report';
import { withIndexed, type Indexed, type IndexedSymbol } from '../search/indexed';
import { coverageOf } from './coverage';

type Coverage = ReturnType<typeof coverageOf>;

/** Each application is `path=command`. Its source files are split in two by a hash of their paths. */
export async function testRanking({ applications = [] }): Promise<Table[]> {
  if (applications.length === 0) return [];
  const rows = [['', 'Functions', 'First', 'First three', 'BM25, first three', 'Files listed']];
  for (const application of applications) {
    const [, path, command] = /^([^=]*)=?(.*)$/s.exec(application);
    const coverage = coverageOf(path, command);
    announce(`Ranking the tests of ${path}`);
    const measuring = (indexed: Indexed) => measure(indexed, coverage);
    const halves = await withIndexed(path, measuring);
    rows.push(
      ...halves.map((half, at) => [`${basename(path)}, half ${at + 1}`, ...figuresOf(half)]),
    );
  }
  return [{ title: "Whether get_impact's test_files hold one that runs the function", rows }];
}

/** For each function outside tests that any test runs, the test files that do. */
export function runnersOf(symbols: IndexedSymbol[], coverage: Coverage) {
  const functions = symbols.filter(({ kind, isTest }) => !isTest && /function|method/.test(kind));
  const byPath = groupBy(functions, ({ path }) => path);
  const runners = new Map<IndexedSymbol, Set<string>>();
  for (const [test, ran] of coverage) {
    for (const [path, line, name] of ran) {
      const symbol = byPath
        .get(path)
        ?.findLast(
          (each) =>
            each.docLine <= line && line <= each.endLine && each.name === (name ?? each.name),
        );
      if (symbol) runners.set(symbol, (runners.get(symbol) ?? new Set()).add(test));
    }
  }
  return runners;
}

async function measure(indexed: Indexed, coverage: Coverage) {
  const { invoke, root } = indexed;
  await invoke('index_directory', { path: root, embed: false, watch: false, wait: true });
  const symbols = indexed.symbols();
  // Each of these calls waits a while for the past commits.
  const coverageNow = () => invoke('get_timeline', { symbol: symbols[0].id });
  while ((await coverageNow()).notice?.includes('still being read'));
  const bm25 = plainBm25(root, symbols);

  const halves = [[], []];
  for (const [symbol, runners] of runnersOf(symbols, coverage)) {
    const { test_files: files } = await invoke('get_impact', { symbol: symbol.id });
    const hits = (ranked: string[], most: number) =>
      ranked.slice(0, most).some((path) => runners.has(path));
    halves[Math.abs(fnv(symbol.path) >> 4) % 2].push({
      hits: [hits(files, 1), hits(files, 3), hits(bm25(symbol), 3)],
      listed: files.length,
    });
  }
  return halves;
}

function figuresOf(trials: { hits: boolean[]; listed: number }[]) {
  const share = (column: number) =>
    `${((100 * trials.filter(({ hits }) => hits[column]).length) / trials.length).toFixed(1)}%`;
  const listed = median(trials.map((trial) => trial.listed));
  return [String(trials.length), ...[0, 1, 2].map(share), String(listed)];
}

/** FTS5 over each test file's path and text, asked for the function's path and name. */
function plainBm25(root: string, symbols: IndexedSymbol[]) {
  const database = connect(':memory:');
  database.exec(
    `CREATE VIRTUAL TABLE tests USING fts5(path UNINDEXED, name, body, tokenize = '${TOKENIZER}')`,
  );
  const insert = database.prepare('INSERT INTO tests VALUES (?, ?, ?)');
  for (const path of new Set(symbols.filter(({ isTest }) => isTest).map(({ path }) => path))) {
    insert.run(path, indexable(path), indexable(readFileSync(join(root, path), 'utf8')));
  }
  const select = database.prepare('SELECT path FROM tests WHERE tests MATCH ? ORDER BY rank');
  return ({ id }: IndexedSymbol) =>
    select.pluck().all(anyOf([...new Set(wordsOf(id))])) as string[];
}
