import type { z } from 'zod';
import { connectionOperations } from '../agents/operations';
import { memoryOperations } from '../brain/memories/operations';
import { upkeepOperations } from '../brain/upkeep';
import { brainWindowOperations } from '../brain/window/operations';
import { findCentralSymbols } from '../code/architecture/centrality/find-central-symbols';
import { listCommunities } from '../code/architecture/communities/list-communities';
import { findDeadCode } from '../code/architecture/dead-code/find-dead-code';
import { findHotspots } from '../code/architecture/hotspots/find-hotspots';
import { mapOperations } from '../code/architecture/map/operations';
import { listProblems } from '../code/architecture/problems/list-problems';
import { getStyleFingerprint } from '../code/architecture/style/get-style-fingerprint';
import { processOperations } from '../code/architecture/processes/operations';
import { graphOperations } from '../code/graph/operations';
import { httpOperations } from '../code/http/operations';
import { topologyOperations } from '../code/http/topology/operations';
import { repositoryOperations } from '../code/repositories/operations';
import { findCode } from '../code/search/find-code';
import { lessonOperations } from '../experience/lesson-operations';
import { pausingOperations } from '../experience/pausing/operations';
import { planOperations } from '../experience/plans/operations';
import { inboxOperations } from '../platform/inbox/operations';
import { agentOperations } from '../fleet/crew/agent-operations';
import { workOperations } from '../fleet/crew/work-operations';
import { getMapAgents } from '../fleet/map-agents';
import { statusOperations } from '../fleet/status';
import { escalationOperations } from '../fleet/escalations/operations';
import { getNodeState } from '../fleet/intents/node-state';
import { preflight, publishIntent, withdrawIntent } from '../fleet/intents/operations';
import { recordEpisode } from '../fleet/intents/record-episode';
import { getChangesSince } from '../history/evolution/changes-since';
import { getCochangeContext } from '../history/evolution/cochange-context';
import { getEvolution } from '../history/evolution/evolution';
import { feedOperations } from '../history/feed';
import { restoreSymbol } from '../history/restore/restore-symbol';
import { episodeOperations } from '../history/operations';
import { jobOperations } from '../platform/job-operations';
import { settingsOperations } from '../platform/settings/operations';
import { modelOperations } from '../search/embedding/operations';
import { teamOperations } from '../team/operations';
import { backupOperations } from './backup/operations';
import { findSymbol, getSourceWindow } from './answers/as-of';
import { runDoctor } from './doctor';
import { getImpact } from './answers/impact';
import { getContext } from './context/get-context';
import { runHook } from './hooks/run-hook';
import { onboardProject } from './answers/onboard-project';
import { getStatus } from './status';
import { getSymbolContext } from './answers/symbol-context';
import { valueOperations } from './value/get-value-report';
import { getAgentSetup } from './window/agent-setup';
import { installationOperations } from './window/command-link';
import { getDefaultSettings } from './window/default-settings';
import { getEditorLink } from './window/editor-link';
import { explainContext } from './window/explain-context';
import { listLatestEpisodes } from './window/latest-episodes';
import { listMostUsedSymbols } from './window/most-used';

/** Every operation, in the order that tool lists show. */
export const operations = [
  ...about('Code', [
    findCode,
    getSymbolContext,
    findSymbol,
    getImpact,
    getSourceWindow,
    ...graphOperations,
  ]),
  ...about('Architecture', [
    ...processOperations,
    ...httpOperations,
    ...topologyOperations,
    listCommunities,
    findCentralSymbols,
    findDeadCode,
    findHotspots,
    getStyleFingerprint,
    listProblems,
  ]),
  ...about('History', [
    ...episodeOperations,
    getEvolution,
    getChangesSince,
    getCochangeContext,
    restoreSymbol,
  ]),
  ...about('Memory', [getContext, ...memoryOperations, ...upkeepOperations, onboardProject]),
  ...about('Team memory', teamOperations),
  ...about('Plans and lessons', [...lessonOperations, ...planOperations, ...pausingOperations]),
  ...about('Conflicts between agents', [
    preflight,
    publishIntent,
    recordEpisode,
    withdrawIntent,
    getNodeState,
    ...escalationOperations,
  ]),
  ...about('Shared tasks and locks', [...statusOperations, ...agentOperations, ...workOperations]),
  ...about('The index', [...repositoryOperations, getStatus, ...jobOperations, ...valueOperations]),
  ...backupOperations,
  ...inboxOperations,
  ...settingsOperations,
  getDefaultSettings,
  ...modelOperations,
  ...connectionOperations,
  runDoctor,
  runHook,
  getAgentSetup,
  getEditorLink,
  ...installationOperations,
  listMostUsedSymbols,
  ...brainWindowOperations,
  explainContext,
  ...mapOperations,
  ...feedOperations,
  listLatestEpisodes,
  getMapAgents,
];

type AnyOperation = (typeof operations)[number];
type Named<Name> = Extract<AnyOperation, { name: Name }>;

export type OperationName = AnyOperation['name'];
export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Named<Name>['run']>>;

export type Invoke = <Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
) => Promise<ResultOf<Name>>;

function about<Operations extends readonly object[]>(
  topic: string,
  all: Operations,
): Operations[number][] {
  return all.map((operation) => ({ ...operation, topic }));
}
