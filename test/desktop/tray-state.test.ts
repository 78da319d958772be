import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { trayStateOf } from '../../main/desktop/tray-state';
import { assetPath } from '../../main/platform/installation';

const fresh = { freshness: 'fresh', watch: 'watching' };
const calm = { state: 'idle', paused: false, repositories: [fresh], settings_problems: [] };

test.each([
  [{}, 'idle', 'Watching 1 repository'],
  [{ paused: true }, 'idle', 'Watching is paused'],
  [{ repositories: [] }, 'idle', 'No folders yet'],
  [{ state: 'indexing', settings_problems: ['port'] }, 'indexing', 'Indexing'],
  [{ state: 'indexing', inbox_open: 2 }, 'needs-you', '2 items need you'],
  [{ settings_problems: ['port'] }, 'needs-you', 'The settings have a problem'],
  [{ repositories: [fresh, { freshness: 'partial' }] }, 'needs-you', 'An index is unfinished'],
  [{ state: 'error', paused: true }, 'error', 'A repository is not updating'],
])('%j shows as %s, in an icon that exists for each system', (change, icon, summary) => {
  expect(trayStateOf({ ...calm, ...change })).toEqual({ icon, summary });
  const files = ['', 'Template', 'Template@2x'].map((end) =>
    assetPath('tray', `${icon}${end}.png`),
  );
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});
