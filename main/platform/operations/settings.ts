import { z } from 'zod';
import { operationsUsing } from '../registry/operation';
import type { Settings } from '../settings/schema';
import type { SettingsStore } from '../settings/store';

const defineOperation = operationsUsing<{ settings: SettingsStore }>();

interface SettingsReport {
  settings: Settings;
  problems: string[];
}

const getSettings = defineOperation({
  name: 'get_settings',
  description: 'Reads settings.json again and returns every setting, with any problem in the file.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run(_input, { settings }) {
    settings.reload();
    return reportOf(settings);
  },
  toText: formatReport,
});

const updateSettings = defineOperation({
  name: 'update_settings',
  description: 'Changes settings, keeping the comments and other keys in settings.json.',
  audience: 'window',
  effect: 'writes',
  prose: ['settings'],
  input: { settings: z.record(z.string(), z.unknown()).describe('The new values, by name.') },
  run(input, { settings }) {
    settings.update(input.settings);
    return reportOf(settings);
  },
  toText: formatReport,
});

export const settingsOperations = [getSettings, updateSettings];

function reportOf({ current, problems }: SettingsStore): SettingsReport {
  return { settings: current, problems };
}

function formatReport({ settings, problems }: SettingsReport): string {
  const lines = Object.entries(settings).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return [...lines, ...problems].join('\n');
}
