import { commitsSeenAt } from '../history';
import { systemClock, type Clock } from '../platform/clock';
import { isDamaged } from '../platform/database/damage';
import { isDamage } from '../platform/errors';
import type { Home } from '../platform/home';
import { Lifetime } from '../platform/lifetime';
import { createRegistry, type Registry } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import { mcpCallers, type McpCallers } from './mcp-callers';
import { openPlatform } from './open-platform';
import { operations, type Invoke, type ResultOf } from './operations';
import { answeringEachCandidate } from './operations/each-candidate';
import { databasesIn, markDamaged } from './recovery/repair';
import { createServices, observersIn, type Services } from './services';

type Shared = Pick<
  Services,
  'anchors' | 'brains' | 'history' | 'conflicts' | 'openPorts' | 'ledger'
>;

/** Every feature, running. It knows nothing of the port or the window that host it. */
export interface Engine extends Shared {
  platform: Platform;
  registry: Registry;
  /** The registry's `call`, typed, for the host's own use. */
  invoke: Invoke;
  mcpCallers: McpCallers;
  close(): Promise<void>;
}

/** Fails with `already_running` when another engine has this home. */
export async function startEngine(home: Home, clock: Clock = systemClock): Promise<Engine> {
  try {
    return await assemble(home, clock);
  } catch (error) {
    const damaged = isDamage(error) ? databasesIn(home).filter(isDamaged) : [];
    if (damaged.length === 0) throw error;
    markDamaged(home, damaged);
    return assemble(home, clock);
  }
}

async function assemble(home: Home, clock: Clock): Promise<Engine> {
  const lifetime = new Lifetime();
  try {
    const { restores, ...platform } = openPlatform(home, clock, lifetime);
    const services = createServices(platform, restores, lifetime);
    // Jobs use the features, so they stop first.
    lifetime.own(platform.jobs);
    services.index.start((repoId, root) => commitsSeenAt(platform.userDb, repoId, root));
    services.vectors.start();

    const registry = createRegistry<Services>(
      operations.map(answeringEachCandidate<Services>),
      services,
      platform.log,
      observersIn(services),
    );
    const { anchors, brains, history, conflicts, openPorts, ledger } = services;
    return {
      platform,
      registry,
      anchors,
      brains,
      history,
      conflicts,
      openPorts,
      ledger,
      async invoke(name, input) {
        const { result } = await registry.call(name, input, { transport: 'internal' });
        return result as ResultOf<typeof name>;
      },
      mcpCallers: mcpCallers(services),
      close: () => lifetime.close(),
    };
  } catch (error) {
    await lifetime.close();
    throw error;
  }
}
