import type { z } from 'zod';
import { connectionOperations } from '../../agents';
import { historyOperations, historyWindowOperations } from '../../history';
import {
  brainWindowOperations,
  lessonOperations,
  memoryOperations,
  teamOperations,
} from '../../notes';
import {
  analysisOperations,
  findCode,
  graphOperations,
  repositoryOperations,
  codeWindowOperations,
} from '../../code';
import { orient, workOperations } from '../../work';
import { inboxOperations } from '../../platform/operations/inbox';
import { conflictOperations, taskOperations } from '../../fleet';
import { jobOperations } from '../../platform/operations/jobs';
import { settingsOperations } from '../../platform/operations/settings';
import { modelOperations } from '../../search';
import { listSessions } from '../../sessions';
import { backupOperations } from './backup';
import { findSymbol, getSourceWindow } from './as-of';
import { runDoctor } from './doctor';
import { getImpact } from './impact';
import { getContext } from './get-context';
import { runHook } from './run-hook';
import { onboardProject } from './onboard-project';
import { getCodeOrigin } from './sessions/get-code-origin';
import { getSession } from './sessions/get-session';
import { listSessionActivity } from './sessions/session-activity';
import { undoSession } from './sessions/undo-session';
import { forgetSession, importSessions } from './sessions/upkeep';
import { getStatus } from './status';
import { getSymbolContext } from './symbol-context';
import { valueOperations } from './get-value-report';
import { getAgentSetup } from './window/agent-setup';
import { breakOperations } from './window/breaks';
import { installationOperations } from './window/command-link';
import { getDefaultSettings } from './window/default-settings';
import { getEditorLink } from './window/editor-link';
import { explainContext } from './window/explain-context';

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
  ...about('Architecture', analysisOperations),
  ...about('History', historyOperations),
  ...about('Sessions', [
    listSessions,
    getSession,
    undoSession,
    getCodeOrigin,
    importSessions,
    forgetSession,
  ]),
  ...about('Memory', [getContext, ...memoryOperations, onboardProject]),
  ...about('Team memory', teamOperations),
  ...about('Plans and lessons', [orient, ...lessonOperations, ...workOperations]),
  ...about('Conflicts between agents', conflictOperations),
  ...about('Shared tasks and locks', taskOperations),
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
  ...brainWindowOperations,
  explainContext,
  listSessionActivity,
  ...codeWindowOperations,
  ...breakOperations,
  ...historyWindowOperations,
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
