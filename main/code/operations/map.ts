import { z } from 'zod';
import { sumOf } from '../../platform/collections';
import { counted } from '../../platform/wording';
import { runQuery } from '../graph/reading/query';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { CHURN_COMMITS, churnOf } from '../analysis/churn';
import { communities, type Community } from '../analysis/communities/communities';
import { neighboursOf, symbolsOf } from '../analysis/map/detail';

const MAX_FILES_AT_ONCE = 100;

const getMap = defineAnalysisQuery({
  name: 'get_map',
  description: 'Gives the communities and their files, which is all that the Map loads at first.',
  audience: 'window',
  effect: 'reads',
  input: { include_tests: z.boolean().default(false) },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async ({ checkout }) => {
      const all = await services.analyses.current(checkout, communities);
      const drawn = all.filter(({ size }) => size > 0);
      return { communities: drawn.map((each) => withDrawnFiles(each, input.include_tests)) };
    }),
  toText: (map) => map.communities.map(({ label, size }) => `${label} (${size})`).join('\n'),
});

const getMapSymbols = defineAnalysisQuery({
  name: 'get_map_symbols',
  description: 'Gives the symbols of the files that the Map has zoomed into, nested.',
  audience: 'window',
  effect: 'reads',
  input: { files: z.array(z.string().min(1)).max(MAX_FILES_AT_ONCE) },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => ({
      files: await query.work((graph) => symbolsOf(graph, input.files)),
    })),
  toText: ({ files }) =>
    files.map(({ file_path, symbols }) => `${file_path} (${symbols.length})`).join('\n'),
});

const getMapNeighbours = defineAnalysisQuery({
  name: 'get_map_neighbours',
  description: 'Gives the files that a file is linked with, or the symbols that a symbol is.',
  audience: 'window',
  effect: 'reads',
  input: { file_path: z.string().min(1), symbol: z.string().min(1).optional().describe('An id.') },
  run: (input, services, caller) =>
    runQuery(input, services, caller, (query) =>
      query.work((graph) => neighboursOf(graph, input.file_path, input.symbol)),
    ),
  toText: ({ results }) => results.map(({ symbol, links }) => `${symbol.id} (${links})`).join('\n'),
});

const getMapChurn = defineAnalysisQuery({
  name: 'get_map_churn',
  description: 'Gives how many recent commits changed each indexed file.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const churn = await churnOf(query.checkout, query.signal);
      const paths = query.read((graph) => new Set(graph.files().map(({ path }) => path)));
      return { max_commits: CHURN_COMMITS, files: [...churn].filter(([path]) => paths.has(path)) };
    }),
  toText: ({ files }) =>
    files.map(([path, commits]) => `${path}: ${counted(commits, 'commit')}`).join('\n'),
});

export const mapOperations = [getMap, getMapSymbols, getMapNeighbours, getMapChurn];

function withDrawnFiles(community: Community, includeTests: boolean): Community {
  const files = community.files.filter(({ symbols, is_test }) =>
    is_test ? includeTests : symbols > 0,
  );
  return { ...community, files, size: sumOf(files, ({ symbols }) => symbols) };
}
