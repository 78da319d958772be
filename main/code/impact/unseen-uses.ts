import type { Work } from '../../platform/slices';
import { counted } from '../../platform/wording';
import type { Graph, Node } from '../graph/reading/graph';
import { isConstructor } from '../graph/reading/steps';
import type { Mentions } from '../graph/results';
import { isMentioned, mayUse, mentionsOf, summaryOf } from '../references/mentions';
import { OccurrenceFinder } from '../references/occurrences';
import type { FoundReference } from '../references/references';
import { unsearchableSkips } from '../references/unread';

/** Searching for more names than this takes too long, and such a change is no small one anyway. */
const MAX_NAMES = 200;

/** The mentions of the `named` symbols, and every reason to think that the edges are not all. */
export function* unseenUses(
  graph: Graph,
  named: readonly Node[],
): Work<{ mentions: Mentions; doubts: string[] }> {
  const finder = new OccurrenceFinder(graph);
  const all: FoundReference[] = [];
  const running = new Set<string>();
  for (const node of named.slice(0, MAX_NAMES)) {
    for (const mention of yield* mentionsOf(finder, node)) {
      all.push(mention);
      if (mayUse(node, mention)) running.add(`${mention.file_path}:${mention.line}`);
    }
  }
  const { complete, outdated } = graph.checkout;
  const unsearched = unsearchableSkips(graph).length;
  const doubts = [
    running.size > 0 &&
      `${counted(running.size, 'line')} that no edge explains may use it by name.`,
    named.length > MAX_NAMES && `Only the first ${MAX_NAMES} names were searched for.`,
    named.some(({ symbol }) => symbol.name.endsWith('…')) && 'Its name is too long to search for.',
    named.some(({ file }) => file.isText) && 'It is not code, so no edge leads to it.',
    unsearched > 0 && `${counted(unsearched, 'skipped file')} could not be searched.`,
    !complete && 'The index is partial.',
    outdated && 'The index may be behind the files.',
  ];
  return { mentions: summaryOf(all), doubts: doubts.filter((doubt) => typeof doubt === 'string') };
}

/** A template that names only a method depends on its class too. */
export function* doubtsAboutMembers(graph: Graph, members: readonly Node[]): Work<string[]> {
  const finder = new OccurrenceFinder(graph);
  for (const member of members.filter((each) => !isConstructor(each))) {
    if (!(yield* isMentioned(finder, member))) continue;
    return [`${member.symbol.qualified_name} is named where no edge explains it.`];
  }
  return [];
}
