import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { connect, disconnect } from '../connect';
import { registrations } from '../registered';
import { outcomeText } from '../text';

declare module '../../platform/events' {
  interface EventMap {
    connections_changed: { agents: string[] };
  }
}

const defineOperation = operationsUsing<Platform>();

const listAgents = defineOperation({
  name: 'list_agents',
  description: 'Lists the supported coding agents, and whether each is found here and connected.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run(_input, { home }) {
    // An entry that someone else wrote may hold secrets.
    const results = registrations(home).map(({ launch, ...about }) => about);
    return { results, total: results.length };
  },
  toText: ({ results }) =>
    results
      .map(({ agent, project, connected, partial, found }) => {
        const state = connected ? 'connected' : found ? 'found' : 'not found';
        return `${agent}${project ? ` in ${project}` : ''}: ${partial ? 'partly connected' : state}`;
      })
      .join('\n'),
});

function changing<Name extends string>(name: Name, description: string, act: typeof connect) {
  return defineOperation({
    name,
    description,
    audience: 'window',
    effect: 'writes',
    input: {
      agents: z.array(z.string()).default([]),
      project: z.string().refine(isAbsolute).optional().describe("A project's absolute path."),
      dry_run: z.boolean().default(false),
      allow_reads: z
        .boolean()
        .optional()
        .describe('On connecting, allow the tools that only read.'),
    },
    run(request, { home, events }) {
      const outcome = act(home, request);
      const agents = outcome.results.map(({ agent }) => agent);
      if (!request.dry_run) events.emit('connections_changed', { agents });
      return outcome;
    },
    toText: outcomeText,
  });
}

export const connectionOperations = [
  listAgents,
  changing(
    'connect_agents',
    "Writes Cairn's server, hooks and skills into agents' config.",
    connect,
  ),
  changing('disconnect_agents', "Removes from agents' config what Cairn wrote there.", disconnect),
];
