import type { z } from 'zod';
import { repositoryOperations } from '../code/repositories/operations';
import { jobOperations } from '../platform/job-operations';
import { settingsOperations } from '../platform/settings/operations';
import { getStatus } from './status';
import { getAgentSetup } from './window/agent-setup';
import { getEditorLink } from './window/editor-link';

/** Every operation, in the order that tool lists show. */
export const operations = [
  ...repositoryOperations,
  getStatus,
  ...jobOperations,
  ...settingsOperations,
  getAgentSetup,
  getEditorLink,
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
