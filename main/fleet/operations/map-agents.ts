import picomatch from 'picomatch';
import { currentGraph } from '../../code';
import { counted } from '../../platform/wording';
import { defineOperation } from '../tasks/services';
import { isGlob } from '../path-overlap';

export const getMapAgents = defineOperation({
  name: 'get_map_agents',
  description: 'Gives each agent with the indexed files that it has locked or intends to change.',
  audience: 'window',
  effect: 'reads',
  input: {},
  async run(input, { checkouts, indexDb, fleet, conflicts }, caller) {
    const checkout = await checkouts.open(input, caller);
    const { repoId } = checkout;
    const paths = currentGraph(indexDb, checkout)
      .files()
      .map(({ path }) => path);
    const indexed = new Set(paths);
    const filesOf = (pattern: string): string[] => {
      if (indexed.has(pattern)) return [pattern];
      const matches = isGlob(pattern) && picomatch(pattern, { dot: true });
      return matches ? paths.filter((path) => matches(path)) : [];
    };
    const agents = fleet.roster.all(repoId).map(({ agent_id }) => {
      const locks = fleet.locks.table.all(repoId, { agent_id, kind: 'path' });
      const targets = conflicts.intents.of(repoId, agent_id).flatMap(({ targets }) => targets);
      const patterns = [
        ...locks.map(({ resource }) => resource),
        ...targets.map((target) => (target.kind === 'symbol' ? target.path : target.name)),
      ];
      return { agent_id, files: [...new Set(patterns.flatMap(filesOf))] };
    });
    return { agents };
  },
  toText: ({ agents }) =>
    agents.map(({ agent_id, files }) => `${agent_id}: ${counted(files.length, 'file')}`).join('\n'),
});
