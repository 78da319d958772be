import type { z } from 'zod';
import { connectionOperations } from '../../agents/operations';
import { memoryOperations } from '../../notes/operations';
import { upkeepOperations } from '../../notes/operations/upkeep';
import { brainWindowOperations } from '../../notes/operations/browse';
import { findCentralSymbols } from '../../code/operations/find-central-symbols';
import { listCommunities } from '../../code/operations/list-communities';
import { findDeadCode } from '../../code/operations/find-dead-code';
import { findHotspots } from '../../code/operations/find-hotspots';
import { mapOperations } from '../../code/operations/map';
import { listProblems } from '../../code/operations/list-problems';
import { getStyleFingerprint } from '../../code/operations/get-style-fingerprint';
import { processOperations } from '../../code/operations/processes';
import { graphOperations } from '../../code/operations/graph';
import { httpOperations } from '../../code/operations/http';
import { topologyOperations } from '../../code/operations/topology';
import { repositoryOperations } from '../../code/operations/repositories';
import { findCode } from '../../code/operations/find-code';
import { lessonOperations } from '../../notes/operations/lessons';
import { pausingOperations } from '../../work/operations/pauses';
import { planOperations } from '../../work/operations/plans';
import { inboxOperations } from '../../platform/operations/inbox';
import { agentOperations } from '../../fleet/operations/agents';
import { workOperations } from '../../fleet/operations/tasks';
import { getMapAgents } from '../../fleet/operations/map-agents';
import { statusOperations } from '../../fleet/operations/status';
import { escalationOperations } from '../../fleet/operations/escalations';
import { getNodeState } from '../../fleet/operations/node-state';
import { preflight, publishIntent, withdrawIntent } from '../../fleet/operations/intents';
import { recordEpisode } from '../../fleet/operations/record-episode';
import { getChangesSince } from '../../history/operations/get-changes-since';
import { getCochangeContext } from '../../history/operations/get-cochange-context';
import { getEvolution } from '../../history/operations/get-evolution';
import { feedOperations } from '../../history/operations/feed';
import { restoreSymbol } from '../../history/operations/restore-symbol';
import { episodeOperations } from '../../history/operations';
import { jobOperations } from '../../platform/operations/jobs';
import { settingsOperations } from '../../platform/operations/settings';
import { modelOperations } from '../../search/operations';
import { teamOperations } from '../../notes/operations/team';
import { backupOperations } from './backup';
import { findSymbol, getSourceWindow } from './as-of';
import { runDoctor } from './doctor';
import { getImpact } from './impact';
import { getContext } from '../context/get-context';
import { runHook } from './run-hook';
import { onboardProject } from './onboard-project';
import { getRouting, orient } from '../../work/operations/orient';
import { getStatus } from './status';
import { getSymbolContext } from './symbol-context';
import { valueOperations } from './get-value-report';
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
  ...about('Plans and lessons', [
    orient,
    ...lessonOperations,
    getRouting,
    ...planOperations,
    ...pausingOperations,
  ]),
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
