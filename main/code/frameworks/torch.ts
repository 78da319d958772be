import type { Framework } from './reading/framework';

/** Calling a module runs its `forward`. */
export const torch: Framework = {
  id: 'torch',
  families: ['python'],
  library: {
    modules: /^(torch|lightning|pytorch_lightning|transformers)\b/,
    types: `
      Module { __call__ -> forward; to(): this; cuda(): this; cpu(): this; eval(): this; train(): this }
      LightningModule : Module {} PreTrainedModel : Module {}
      ModuleList<T> : Iterable<T> { __init__(Iterable<T>); [indexed]: T }
    `,
  },
};
