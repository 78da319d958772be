import { currentGraph } from '../../code';
import { counted } from '../../platform/wording';
import { defineOperation } from './services';
import { isGlob, pathsOverlap } from '../claims/path-overlap';

export const getMapAgents = defineOperation({
  name: 'get_map_agents',
  description: 'Gives each agent with the indexed files that it has locked or intends to change.',
  audience: 'window',
  effect: 'reads',
  input: {},
  async run(input, { checkouts, indexDb, fleet }, caller) {
    const checkout = await checkouts.open(input, caller);
    const { repoId } = checkout;
    const paths = currentGraph(indexDb, checkout)
      .files()
      .map(({ path }) => path);
    const indexed = new Set(paths);
    const filesOf = (pattern: string): string[] => {
      if (indexed.has(pattern)) return [pattern];
      return isGlob(pattern) ? paths.filter((path) => pathsOverlap(pattern, path)) : [];
    };
    const agents = fleet.roster.all(repoId).map(({ agent_id }) => {
      const patterns = fleet.claims
        .all({ repoId, agentId: agent_id })
        .flatMap(({ targets }) => targets)
        .map((target) => (target.kind === 'symbol' ? target.path : target.name));
      return { agent_id, files: [...new Set(patterns.flatMap(filesOf))] };
    });
    return { agents };
  },
  toText: ({ agents }) =>
    agents.map(({ agent_id, files }) => `${agent_id}: ${counted(files.length, 'file')}`).join('\n'),
});
