import type { HashedSymbol } from '../checkout';
import type { SymbolFact } from '../extraction/facts';
import type { Query } from '../graph/reading/query';
import { languageOf } from '../languages';
import type { Revision } from './revisions';

export interface FileChanges {
  revision: Revision;
  /** The keys of the symbols that are new or whose own lines differ. The module's is empty. */
  changed: string[];
  deleted: SymbolFact[];
  /** The symbols that the file has now, by key. */
  after?: Map<string, HashedSymbol>;
}

/**
 * Compares the two sides symbol by symbol. Unlike line numbers, that leaves out a function that
 * only moved, and the neighbours of one that was added or removed.
 */
export async function changesIn(query: Query, revision: Revision): Promise<FileChanges> {
  const isKnown =
    revision.change === 'deleted'
      ? isCode(revision.path, revision.before)
      : revision.after !== undefined;
  if (!isKnown) return { revision, changed: [], deleted: [] };

  const symbolsOf = async (text = ''): Promise<Map<string, HashedSymbol>> => {
    const symbols = await query.services.checkouts.symbolsAndFieldsOf(
      revision.path,
      text,
      query.signal,
    );
    return new Map(symbols.map((symbol) => [symbol.key, symbol]));
  };
  const [before, after] = await Promise.all([
    symbolsOf(revision.before),
    symbolsOf(revision.after),
  ]);
  if (revision.change === 'deleted') after.clear();
  return {
    revision,
    changed: [...after.values()]
      .filter(({ key, textHash }) => textHash !== before.get(key)?.textHash)
      .map(({ key }) => key),
    deleted: [...before.values()].filter(({ key }) => !after.has(key)),
    after,
  };
}

function isCode(path: string, text?: string): boolean {
  const language = languageOf(path, text);
  return language !== undefined && !language.isManifest;
}
