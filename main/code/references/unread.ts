import { statInPlace } from '../../platform/paths';
import type { SkipReason } from '../files/source-file';
import type { Graph } from '../graph/reading/graph';
import type { GraphAnswer } from '../graph/results';
import { languageOf } from '../languages';
import { textFormatOf } from '../languages/text/formats';

/** What the index left out, and that could make an answer about uses wrong. */

interface Skipped {
  path: string;
  reason: SkipReason;
}

/** Skipped files are searched for a name as they are asked about, up to this much in all. */
const MAX_SEARCHED_BYTES = 48 * 1024 * 1024;
const MAX_LISTED = 10;

/** The skipped files that hold, or may hold, something that runs. */
export function unreadIn(graph: Graph): Pick<GraphAnswer, 'unread'> {
  const unsearched = new Set(unsearchableSkips(graph));
  // Nearly every web application has a minified library, which matters only if it has the name.
  const all = graph
    .memo(runnableSkips, undefined)
    .filter((each) => each.reason !== 'minified' || unsearched.has(each));
  const files = all.slice(0, MAX_LISTED).map(({ path, reason }) => ({ file_path: path, reason }));
  return all.length > 0 ? { unread: { total: all.length, files } } : {};
}

export function unsearchableSkips(graph: Graph): Skipped[] {
  const searchable = new Set(graph.memo(searchableSkips, undefined));
  return graph.memo(runnableSkips, undefined).filter((each) => !searchable.has(each));
}

export function searchableSkips(graph: Graph): Skipped[] {
  let budget = MAX_SEARCHED_BYTES;
  return graph.memo(runnableSkips, undefined).filter(({ path, reason }) => {
    const size = statInPlace(graph.checkout.root, path)?.size ?? 0;
    if (size > budget || /^(binary|unreadable|submodule)$/.test(reason)) return false;
    budget -= size;
    return true;
  });
}

function runnableSkips(graph: Graph): Skipped[] {
  const sql = `SELECT path, skip_reason FROM ledger INDEXED BY ledger_skipped WHERE checkout_id = ?
    AND skip_reason IS NOT NULL AND skip_reason NOT IN ('lock_file', 'data', 'credentials', 'symlink') ORDER BY path`;
  return graph
    .rows<[string, SkipReason]>(sql, graph.checkout.id)
    .map(([path, reason]) => ({ path, reason }))
    .filter(mayRun);
}

/** A huge or binary file of no known kind is data. */
function mayRun({ path, reason }: Skipped): boolean {
  if (languageOf(path) || reason === 'submodule') return true;
  const { id, isProse } = textFormatOf(path);
  if (reason === 'too_large' || reason === 'binary') return /^(template|yaml|toml|ini)$/.test(id);
  return !isProse && id !== 'css';
}
