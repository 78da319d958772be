import { fitting } from '../../platform/budget';
import { byText, groupBy } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import { counted } from '../../platform/wording';
import type { Graph, Node } from '../graph/reading/graph';
import type { Mentions } from '../graph/results';
import { OccurrenceFinder } from './occurrences';
import { referencesTo, type FoundReference } from './references';
import { LIKELIHOOD } from './spelling';

const MAX_FILES = 20;
const MAX_LINES = 10;
/** A name that more lines mention is a common word, and only its likeliest files are listed. */
const COMMON = { lines: 100, files: 5 };
const LINE_CHARACTERS = 240;

/** The lines that spell a symbol's name, and that no edge explains. */
export function* mentionsOf(finder: OccurrenceFinder, node: Node): Work<FoundReference[]> {
  const known = finder.graph.memo(mentionsByNode, undefined);
  let found = known.get(node);
  if (!found) {
    found = (yield* referencesTo(finder, node)).filter((each) => isMention(node, each));
    if (node.row >= 0) known.set(node, found);
  }
  return found;
}

export function* mentionsIn(graph: Graph, node: Node): Work<{ mentions: Mentions }> {
  return { mentions: summaryOf(yield* mentionsOf(new OccurrenceFinder(graph), node)) };
}

/** Whether anything but the symbol itself mentions it where that could run. */
export function* isMentioned(finder: OccurrenceFinder, node: Node): Work<boolean> {
  const counts = (each: FoundReference): boolean => isMention(node, each) && mayUse(node, each);
  return (yield* referencesTo(finder, node, counts)).some(counts);
}

export function mayUse(
  { symbol }: Node,
  { file_path, line, likelihood = 0 }: FoundReference,
): boolean {
  const isInside =
    file_path === symbol.file_path && symbol.start_line <= line && line <= symbol.end_line;
  return likelihood > LIKELIHOOD.prose && !isInside;
}

export function summaryOf(found: readonly FoundReference[]): Mentions {
  const files = Array.from(
    groupBy(found, ({ file_path }) => file_path),
    ([file_path, all]) => ({
      file_path,
      lines: [...new Set(all.sort(byLikelihood).map(({ line }) => line))],
      best: all[0] as FoundReference,
    }),
  );
  const total = files.reduce((sum, { lines }) => sum + lines.length, 0);
  return {
    total,
    files: files
      .sort((a, b) => byLikelihood(a.best, b.best))
      .slice(0, total > COMMON.lines ? COMMON.files : MAX_FILES)
      .map(({ file_path, lines }) => ({
        file_path,
        lines: lines.slice(0, MAX_LINES).sort((a, b) => a - b),
      })),
  };
}

export function byLikelihood(a: FoundReference, b: FoundReference): number {
  return (
    (b.likelihood ?? 0) - (a.likelihood ?? 0) ||
    Number(a.isTest) - Number(b.isTest) ||
    byText(a.file_path, b.file_path) ||
    a.line - b.line
  );
}

/** One line, or none when there is nothing to say. */
export function mentionLines({ mentions }: { mentions?: Mentions }): string[] {
  if (!mentions?.total) return [];
  const places = mentions.files.map(
    ({ file_path, lines }) => `${file_path}:${lines.slice(0, 3).join(',')}`,
  );
  const shown = fitting(places, LINE_CHARACTERS);
  const listed = mentions.files.slice(0, shown.length).flatMap(({ lines }) => lines.slice(0, 3));
  const more = listed.length < mentions.total ? ' … find_references lists all.' : '';
  return [
    `Mentioned by name in ${counted(mentions.total, 'more line')}: ${shown.join(' ')}${more}`,
  ];
}

/** Code names a module to import from it, and the edges of that lead to what is imported. */
function isMention({ key }: Node, { likelihood, role }: FoundReference): boolean {
  return likelihood !== undefined && (key !== '' || role === 'text');
}

function mentionsByNode(): Map<Node, FoundReference[]> {
  return new Map();
}
