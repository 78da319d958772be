import { sumOf } from '../../platform/collections';

/** Where a fact is. A fact is whatever has a place: a symbol, a call, a change. */
interface Place {
  path: string;
  line: unknown;
  hasSource: boolean;
}

/** An export of a whole graph is no reading of each of its files. */
const MOST_OBJECTS = 2000;
/** A line of grep's output, less its path. */
const GREP_LINE = 80;
const MOST_GREP_LINES = 50;
/** About a hundred lines. */
const BOUNDED_READ = 4000;
const MOST_READS = 3;

/** What these tools answer, a grep would have been run for. All others only cost. */
const GREPS = new Set([
  'analyze_relationships',
  'find_code',
  'find_references',
  'find_symbol',
  'get_context',
  'get_diff_impact',
  'get_impact',
  'get_symbol_context',
]);
/** These also stand for a read of the first file that they name. */
const READS = new Set(['get_file_outline', 'get_source_window', 'get_symbol_context']);

export function placesIn(result: unknown): Place[] {
  return objectsIn(result).flatMap(({ file_path: path, line, start_line, source }) =>
    typeof path === 'string' ? { path, line: line ?? start_line, hasSource: Boolean(source) } : [],
  );
}

/** A result, and the objects in it at any depth. */
export function objectsIn(value: unknown, found: Record<string, unknown>[] = []): typeof found {
  if (typeof value !== 'object' || value === null || found.length >= MOST_OBJECTS) return found;
  if (!Array.isArray(value)) found.push(value as Record<string, unknown>);
  for (const inner of Object.values(value)) objectsIn(inner, found);
  return found;
}

/**
 * The characters that the agent would have read without the tool: a line of grep for each place that
 * it was shown, and a bounded read of each file whose source it was given. A pointer saves no read.
 */
export function baselineOf(
  tool: string,
  places: readonly Place[],
  sizes: ReadonlyMap<string, number>,
  answerCharacters: number,
): number {
  const shown = places.filter(({ path }) => sizes.has(path));
  const lines = new Map(shown.map(({ path, line }) => [`${path}:${String(line)}`, path]));
  const hits = GREPS.has(tool) ? [...lines.values()].slice(0, MOST_GREP_LINES) : [];
  const read = shown.filter(
    ({ hasSource }, index) => (GREPS.has(tool) && hasSource) || (READS.has(tool) && index === 0),
  );
  // A long window would have been as long a read.
  const bound = Math.max(BOUNDED_READ, tool === 'get_source_window' ? answerCharacters : 0);
  const files = [...new Set(read.map(({ path }) => path))].slice(0, MOST_READS);
  return (
    sumOf(hits, (path) => Math.min(path.length + GREP_LINE, sizes.get(path) ?? 0)) +
    sumOf(files, (path) => Math.min(bound, sizes.get(path) ?? 0))
  );
}
