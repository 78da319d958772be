import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import { GLOBAL } from '../sources/brain/brain';
import { ACTIONS, type ActionContext } from './brain-api';

type ActionName = keyof typeof ACTIONS;

export const brainAction = operationsUsing<ActionContext['services']>()({
  name: 'brain_action',
  description: 'Runs one action of POST /api on the brain of repo_id, or else the global one.',
  audience: 'window',
  effect: 'writes',
  prose: ['params.content'],
  idempotent: false,
  input: {
    action: z.enum(Object.keys(ACTIONS) as ActionName[]),
    params: z.record(z.string(), z.unknown()).default({}),
  },
  async run({ action, params, repo_id = GLOBAL }, services, caller) {
    const view = await services.brains.view({ repo_id }, caller);
    return ACTIONS[action](params, { brain: view.brainFor(), view, services });
  },
  toText: (result) => JSON.stringify(result, null, 2),
});
