import { loadedBy, memoryFolders, usersServers } from '../agents';
import {
  Anchoring,
  Anchors,
  Brains,
  Consolidator,
  DailyConsolidation,
  DeadEndNotes,
  defineProposals,
  Documents,
  eraseAnchoredCode,
  learnFrom,
  Lessons,
  Notes,
  OpenPorts,
  Prompts,
  proposeFindings,
  SessionNotes,
  Team,
} from '../notes';
import {
  Analyses,
  CodeIndex,
  CodeVectors,
  Forecasts,
  prepareCommunities,
  type Checkout,
} from '../code';
import { undecodedTextWarning } from '../platform/undecoded';
import { Guide, PausedWork, Plans } from '../work';
import { Fleet } from '../fleet';
import { commitsBySymbol, filesChangedWith, History, type TurnRef } from '../history';
import type { Lifetime } from '../platform/lifetime';
import type { CallObserver } from '../platform/registry/registry';
import type { Platform } from '../platform/platform';
import { Embedder } from '../search';
import { Callers, HookSessions, SessionLog, SessionRecorder, TypedPrompts } from '../sessions';
import type { Restores } from './backup/restores';
import { Breakage } from './hooks/breakage';
import { defineNotesOffer } from './notes-offer';
import { provenance } from './provenance';
import { ValueLedger } from './value/ledger';
import { FirstAgentCall } from './first-agent-call';

/** What operations are handed. */
export type Services = Base &
  ReturnType<typeof fleetServices> &
  ReturnType<typeof noteServices> &
  ReturnType<typeof workServices> & {
    ledger: ValueLedger;
    restores: Restores;
    sessions: HookSessions;
    sessionRecorder: SessionRecorder;
    callers: Callers;
    breakage: Breakage;
    firstAgentCall: FirstAgentCall;
  };

/** Makes every feature, the lower ones first. `lifetime` closes them in the opposite order. */
export function createServices(
  platform: Platform,
  restores: Restores,
  lifetime: Lifetime,
): Services {
  const code = withCode(platform, lifetime);
  const notes = noteServices(code, lifetime);
  const services: Services = {
    ...code,
    ...fleetServices(code, lifetime),
    ...notes,
    ...workServices(code, notes.lessons, lifetime),
    restores,
    sessionRecorder: lifetime.own(
      new SessionRecorder(platform, code.sessionLog, {
        turn: (sessionId, turn): Promise<unknown> => learnFrom(services, sessionId, turn),
        end: (sessionId): Promise<void> => proposeFindings(services, sessionId),
      }),
    ),
    ledger: lifetime.own(new ValueLedger(platform, code.checkouts)),
    sessions: new HookSessions(platform.userDb),
    callers: new Callers(platform.clock),
    breakage: new Breakage(code),
    firstAgentCall: new FirstAgentCall(platform),
  };
  defineProposals(services);
  services.index.offerNotes = defineNotesOffer(services);
  platform.events.on('repository_changed', ({ repo_id, forget }) => {
    if (!forget) return;
    const { inbox, notices, sessions, typedPrompts, ledger } = services;
    for (const store of [inbox, notices, sessions, typedPrompts, ledger.flushed()])
      store.forget(repo_id);
    platform.events.emit('notes_erased', { repo_id });
  });
  return services;
}

/** Notices follow those that may post one. The ledger comes last, to count all that is sent. */
export function observersIn(services: Services): CallObserver[] {
  const { firstAgentCall, daily, sessions, ledger, fleet, conflicts, history, notices } = services;
  return [
    firstAgentCall,
    daily,
    sessions,
    fleet,
    conflicts,
    history.warnings,
    undecodedTextWarning,
    provenance,
    notices,
    ledger,
  ];
}

/** The platform, with the graph, its history and search: what all other features build on. */
type Base = ReturnType<typeof withCode>;

function withCode(platform: Platform, lifetime: Lifetime) {
  const index = lifetime.own(new CodeIndex(platform));
  const analyses = lifetime.own(new Analyses(platform));
  index.onApplied((change) => prepareCommunities(analyses, change));
  const forecasts = lifetime.own(new Forecasts(platform, analyses));
  index.onApplied((change) => forecasts.observe(change));
  const sessionLog = new SessionLog(platform);
  // Before history does its part, which ends by scrubbing the database's files.
  index.onForget((repoId) => Promise.resolve(sessionLog.forget(repoId)));
  const promptOf = ({ sessionId, turn }: TurnRef) =>
    sessionLog.turns(sessionId, turn, turn)[0]?.prompt;
  const history = lifetime.own(new History(platform, index, eraseAnchoredCode, promptOf));
  const anchors = lifetime.own(new Anchors(platform, index, history));
  const embedder = lifetime.own(new Embedder(platform));
  // Its stage may wait for a download, so it is added last.
  const vectors = lifetime.own(new CodeVectors(platform, index, embedder));
  return {
    ...platform,
    index,
    checkouts: index.checkouts,
    analyses,
    forecasts,
    history,
    commitsBySymbol: (checkout: Checkout) => commitsBySymbol(history, checkout),
    filesChangedWith: ({ repoId }: Checkout, symbolIds: readonly string[]) =>
      filesChangedWith(platform.userDb, repoId, symbolIds),
    anchors,
    embedder,
    vectors,
    sessionLog,
    typedPrompts: new TypedPrompts(platform.userDb, platform.clock),
  };
}

function fleetServices(base: Base, lifetime: Lifetime) {
  const fleet = lifetime.own(new Fleet(base));
  return { fleet, conflicts: fleet.conflicts };
}

function noteServices(base: Base, lifetime: Lifetime) {
  const brains = lifetime.own(new Brains(base, base.checkouts));
  const anchoring = lifetime.own(new Anchoring(base, brains, base.anchors));
  const team = lifetime.own(new Team(base, base.index, base.anchors));
  const lessons = lifetime.own(new Lessons(base, base.anchors, base.embedder));
  const deadEnds = lifetime.own(new DeadEndNotes(base, base.history));
  const documents = lifetime.own(
    new Documents(base, base.index, base.anchors, { loadedBy, memoryFolders }),
  );
  const consolidator = lifetime.own(new Consolidator(base, brains, anchoring));
  return {
    brains,
    anchoring,
    consolidator,
    daily: lifetime.own(new DailyConsolidation(base, brains, consolidator)),
    openPorts: new OpenPorts(base),
    prompts: new Prompts(),
    sessionNotes: new SessionNotes(base),
    team,
    lessons,
    notes: new Notes({ brains, anchoring, anchors: base.anchors }, [
      team,
      lessons,
      deadEnds,
      documents,
    ]),
  };
}

function workServices(base: Base, lessons: Lessons, lifetime: Lifetime) {
  const guide = lifetime.own(new Guide(base, base.embedder, usersServers(base.home)));
  const plans = new Plans(base, base.typedPrompts);
  base.events.on('plan_changed', ({ plan_id, status }) => {
    if (status === 'completed') lessons.context.noteDecisions(plans.require(plan_id));
  });
  return { guide, plans, pausedWork: new PausedWork({ ...base, plans }) };
}
