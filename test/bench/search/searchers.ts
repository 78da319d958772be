import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EMBEDDED_KINDS } from '../../../main/code/search/vectors/passages';
import { groupBy } from '../../../main/platform/collections';
import { connect } from '../../../main/platform/database/connection';
import { Lifetime } from '../../../main/platform/lifetime';
import { anyOf } from '../../../main/search/query';
import { indexable, TOKENIZER, wordsOf } from '../../../main/search/words';
import type { Indexed } from './indexed';

/** Gives the ids of its first ten results. */
export type Searcher = (query: string) => Promise<string[]>;

const LIMIT = 10;

export async function withSearchers<Result>(
  indexed: Indexed,
  use: (searchers: Record<string, Searcher>) => Promise<Result>,
) {
  const lifetime = new Lifetime();
  try {
    return await use({
      'Plain BM25': plainBm25(indexed, lifetime),
      find_code: fullRanking(indexed),
    });
  } finally {
    await lifetime.close();
  }
}

/** The ids of the symbols that the prompt hook gives a new session. */
export async function hookPlaces({ registry, root }: Indexed, prompt: string) {
  const input = { event: 'prompt', agent: 'claude', session_id: randomUUID(), prompt };
  const answer = await registry.call('run_hook', input, { transport: 'http', cwd: root });
  return answer.toText().match(/(?<=^- )\S+(?=.* L\d)/gm) ?? [];
}

export const mean = (values: number[]) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** FTS5 as it comes, over the split and stemmed name and text of each function and type. */
function plainBm25({ root, symbols }: Indexed, lifetime: Lifetime): Searcher {
  const database = lifetime.own(connect(':memory:'));
  database.exec(
    `CREATE VIRTUAL TABLE code USING fts5(id UNINDEXED, name, body, tokenize = '${TOKENIZER}')`,
  );
  const insert = database.prepare('INSERT INTO code VALUES (?, ?, ?)');
  const searched = symbols().filter(({ kind }) => EMBEDDED_KINDS.has(kind));
  for (const [path, inFile] of groupBy(searched, (symbol) => symbol.path)) {
    const lines = readFileSync(join(root, path), 'utf8').split('\n');
    // The innermost come first, and take their lines with them.
    for (const { id, name, docLine, endLine } of inFile.reverse()) {
      insert.run(id, indexable(name), indexable(lines.slice(docLine - 1, endLine).join('\n')));
      lines.fill('', docLine - 1, endLine);
    }
  }
  const select = database.prepare('SELECT id FROM code WHERE code MATCH ? ORDER BY rank LIMIT ?');
  return async (query) =>
    select.pluck().all(anyOf([...new Set(wordsOf(query))]), LIMIT) as string[];
}

function fullRanking({ invoke }: Indexed): Searcher {
  return async (query) => {
    const { results, mode_reason } = await invoke('find_code', { query, limit: LIMIT });
    if (mode_reason) throw new Error(`The search was not hybrid. ${mode_reason}`);
    return results.map(({ id }) => id);
  };
}
