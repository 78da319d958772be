import { operationsUsing } from '../../../platform/registry/operation';
import { settingsSchema } from '../../../platform/settings/schema';

export const getDefaultSettings = operationsUsing<object>()({
  name: 'get_default_settings',
  description: 'Gives the value that each setting has when settings.json does not name it.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: () => ({ settings: settingsSchema.parse({}) }),
  toText: ({ settings }) => JSON.stringify(settings, null, 2),
});
