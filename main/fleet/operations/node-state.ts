import { z } from 'zod';
import { groupBy } from '../../platform/collections';
import { counted, percent } from '../../platform/wording';
import { poolInput } from '../pool';
import { readDeclaration } from '../claims/declaring';
import { defineOperation } from './services';
import { reportOf } from '../claims/overlaps';
import { namesOf, overlap } from '../claims/targets';
import { section, workLine } from '../claims/text';
import type { Work } from '../claims/work';

export const getNodeState = defineOperation({
  name: 'fleet_get_node_state',
  description:
    'Use to see how busy a symbol or file is: its live intents, recent episodes, and how often ' +
    'they collided.',
  effect: 'reads',
  quotes: ['fleet'],
  input: {
    node: z.string().trim().min(1).max(1000).describe('A symbol, file or glob.'),
    branch: poolInput.branch.describe('One fleet. By default, all.'),
    limit: z.int().min(1).default(20).describe('Of episodes.'),
  },
  async run({ node, limit, ...input }, services, caller) {
    const asked = { ...input, touched: [node] };
    const { declared, inside } = await readDeclaration(asked, services, caller);
    const { repoId, targets } = declared;
    const work = services.conflicts.claims
      .current(repoId)
      .filter((each) => each.branch === (input.branch ?? each.branch))
      .filter((each) => overlap(each.targets, targets))
      .sort((a, b) => b.serial - a.serial);
    const episodes = work.filter(({ source, session }) => source === 'episode' && !session);
    const collided = episodes.filter(({ conflictClass }) => conflictClass !== 'A');
    return {
      repo_id: repoId,
      node: namesOf(targets).join(', '),
      /** Whether the graph has it. It can be claimed before it does. */
      indexed: inside.length > 0,
      active_intents: work.filter((each) => !episodes.includes(each)).map(reportOf),
      recent_episodes: episodes
        .slice(0, limit)
        .map((each) => ({ ...reportOf(each), conflict_class: each.conflictClass })),
      episodes_total: episodes.length,
      dominant_intent: dominantAmong(work),
      /** The share of the recent episodes that were class B or C. */
      conflict_density: episodes.length === 0 ? 0 : collided.length / episodes.length,
    };
  },
  toText: (state) =>
    [
      `${state.node}${state.indexed ? '' : ' (not in the graph)'}: ` +
        (state.dominant_intent === null
          ? 'no agent works on it.'
          : `mostly ${state.dominant_intent}. ${percent(state.conflict_density)} of ` +
            `${counted(state.episodes_total, 'recent episode')} collided.`),
      ...section('Intents and locks', state.active_intents.map(workLine)),
      ...section(
        'Recent episodes',
        state.recent_episodes.map((each) => `${each.conflict_class}: ${workLine(each)}`),
        state.episodes_total,
      ),
    ].join('\n'),
});

/** The most frequent intent. Of equals, the latest. */
function dominantAmong(newestFirst: readonly Work[]): string | null {
  const groups = [...groupBy(newestFirst, ({ intent }) => intent)];
  return groups.sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
}
