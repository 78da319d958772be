import { usersServers } from '../agents/registered';
import { OpenPorts } from '../brain/actions/open-ports';
import { Brains } from '../brain/brains';
import { Consolidator } from '../brain/consolidation/consolidator';
import { DailyConsolidation } from '../brain/consolidation/daily';
import { Prompts } from '../brain/context/prompts';
import { Anchoring } from '../brain/memories/anchoring';
import { defineProposals } from '../brain/sessions/proposals';
import { Analyses } from '../code/architecture/analyses/analyses';
import { prepareCommunities } from '../code/architecture/communities/community-of';
import type { Checkout } from '../code/checkout';
import { CodeIndex } from '../code/repositories/code-index';
import { CodeVectors } from '../code/search/vectors/code-vectors';
import { Lessons } from '../experience/lessons';
import { Guide } from '../experience/orient/guide';
import { PausedWork } from '../experience/pausing/paused-work';
import { Plans } from '../experience/plans/plans';
import { Conflicts } from '../fleet/conflicts';
import { Fleet } from '../fleet/fleet';
import { Anchors } from '../history/anchors/anchors';
import { commitsBySymbol } from '../history/evolution/churn';
import { History } from '../history/history';
import { systemClock, type Clock } from '../platform/clock';
import { isDamaged } from '../platform/database/damage';
import { isDamage } from '../platform/errors';
import type { Home } from '../platform/home';
import { Lifetime } from '../platform/lifetime';
import { createRegistry, type Registry } from '../platform/operations/registry';
import type { Platform } from '../platform/platform';
import { Embedder } from '../search/embedding/embedder';
import { Team } from '../team/team';
import { HookSessions } from './hooks/sessions';
import { openPlatform } from './open-platform';
import { operations, type Invoke, type ResultOf } from './operations';
import { databasesIn, markDamaged } from './recovery/repair';
import { personalMemories } from './team-links';
import { ValueLedger } from './value/ledger';
import { FirstAgentCall } from './window/first-agent-call';

/** Every feature, running. It knows nothing of the port or the window that host it. */
export interface Engine {
  platform: Platform;
  registry: Registry;
  anchors: Anchors;
  brains: Brains;
  history: History;
  conflicts: Conflicts;
  openPorts: OpenPorts;
  /** The registry's `call`, typed, for the host's own use. */
  invoke: Invoke;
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
    const platform = openPlatform(home, clock, lifetime);
    const index = lifetime.own(new CodeIndex(platform));
    const analyses = lifetime.own(new Analyses(platform));
    index.onApplied((change) => prepareCommunities(analyses, change));
    const history = lifetime.own(new History(platform, index));
    const anchors = lifetime.own(new Anchors(platform, index, history));
    const embedder = lifetime.own(new Embedder(platform));
    // Its stage is by far the longest, so it is added last.
    const vectors = lifetime.own(new CodeVectors(platform, index, analyses, embedder));
    const fleet: Fleet = lifetime.own(
      new Fleet(platform, {
        repositoryIds: () => index.checkouts.repositoryIds(),
        conflicts: () => conflicts,
      }),
    );
    const conflicts = lifetime.own(new Conflicts(platform, fleet.roster, index.checkouts, history));
    const brains = lifetime.own(new Brains({ ...platform, embedder }, index.checkouts));
    const anchoring = lifetime.own(new Anchoring(platform, brains, anchors));
    const team = lifetime.own(new Team({ ...platform, embedder }, index, anchors));
    const consolidator = lifetime.own(new Consolidator(platform, brains, anchoring));
    const daily = lifetime.own(new DailyConsolidation(platform, brains, consolidator));
    const openPorts = new OpenPorts(platform);
    const lessons = lifetime.own(new Lessons(platform, anchors, embedder));
    const guide = lifetime.own(new Guide(platform, embedder, usersServers(home)));
    const plans = new Plans(platform);
    platform.events.on('plan_changed', ({ plan_id, status }) => {
      if (status === 'completed') lessons.context.noteDecisions(plans.require(plan_id));
    });
    const ledger = lifetime.own(new ValueLedger(platform, index.checkouts));
    const pausedWork = new PausedWork({ ...platform, checkouts: index.checkouts, plans, history });
    const sessions = new HookSessions(platform.precious);
    const firstAgentCall = new FirstAgentCall(platform);
    const services = {
      ...platform,
      index,
      checkouts: index.checkouts,
      analyses,
      history,
      commitsBySymbol: (checkout: Checkout) => commitsBySymbol(history, checkout),
      anchors,
      embedder,
      vectors,
      brains,
      anchoring,
      consolidator,
      openPorts,
      prompts: new Prompts(),
      fleet,
      team,
      personal: personalMemories(brains),
      conflicts,
      lessons,
      guide,
      plans,
      ledger,
      pausedWork,
      sessions,
      firstAgentCall,
    };
    defineProposals(services);
    // Jobs use the features, so they stop first.
    lifetime.own(platform.jobs);
    index.start();
    vectors.start();

    platform.events.on('repository_changed', ({ repo_id, forget }) => {
      if (!forget) return;
      platform.inbox.forget(repo_id);
      platform.notices.forget(repo_id);
      sessions.forget(repo_id);
      ledger.upToDate().forget(repo_id);
    });

    // Notices come last, so that an answer carries those that the others have just posted.
    const observers = [
      firstAgentCall,
      daily,
      sessions,
      ledger,
      fleet,
      conflicts,
      history.warnings,
      platform.notices,
    ];
    const registry = createRegistry<typeof services>(operations, services, platform.log, observers);
    return {
      platform,
      registry,
      history,
      conflicts,
      anchors,
      brains,
      openPorts,
      async invoke(name, input) {
        const { result } = await registry.call(name, input, { door: 'internal' });
        return result as ResultOf<typeof name>;
      },
      close: () => lifetime.close(),
    };
  } catch (error) {
    await lifetime.close();
    throw error;
  }
}
