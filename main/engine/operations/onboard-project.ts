import { z } from 'zod';
import { instructionsBlock } from '../../agents';
import { onboard, type Brains } from '../../notes';
import type { AnalysisServices } from '../../code';
import { operationsUsing } from '../../platform/registry/operation';

export const onboardProject = operationsUsing<AnalysisServices & { brains: Brains }>()({
  name: 'onboard_project',
  description:
    'Use when new to a repository: measures its structure, architecture, conventions, ' +
    'dependencies and build, and stores them as five chunks and a map. It writes nothing in ' +
    'the repository.',
  effect: 'writes',
  idempotent: false,
  input: { name: z.string().trim().min(1).max(100).optional().describe('By default its repo_id.') },
  run: async (input, services, caller) => ({
    ...(await onboard(input, services, caller)),
    instructions: instructionsBlock(),
  }),
  toText: ({ map, overview, instructions }) =>
    [
      `Stored ${map}. read_memory with depth 2 opens each chunk that it links to.`,
      overview,
      'If the user agrees, add this to AGENTS.md or CLAUDE.md, for agents that have only a shell:',
      instructions,
    ].join('\n\n'),
});
