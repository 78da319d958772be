import { within, type Clock } from '../../platform/clock';
import { operationsUsing } from '../../platform/registry/operation';
import type { Embedder } from '../embedding/embedder';
import { describeModel } from '../embedding/status';

const defineOperation = operationsUsing<{ embedder: Embedder; clock: Clock }>();

/** Enough to check the files or to find the network down. A download carries on afterwards. */
const RETRY_WAIT_MS = 2000;

const getModelStatus = defineOperation({
  name: 'get_model_status',
  description: 'Says which embedding model is in use, and whether it is ready.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: (_input, { embedder }) => embedder.status,
  toText: describeModel,
});

const retryModel = defineOperation({
  name: 'retry_model',
  description: 'Checks the embedding model again, and downloads what is missing or damaged.',
  audience: 'window',
  effect: 'writes',
  input: {},
  async run(_input, { embedder, clock }) {
    await within(clock, RETRY_WAIT_MS, embedder.restart());
    return embedder.status;
  },
  toText: describeModel,
});

export const modelOperations = [getModelStatus, retryModel];
