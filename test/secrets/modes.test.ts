import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testEngine } from '../support/engine';
import { scratchHome, writeFiles } from '../support/scratch';

test.skipIf(process.platform === 'win32')(
  'a home that was made beforehand is closed to other users, with its old and new data',
  async () => {
    const home = scratchHome();
    writeFiles(home.root, { 'brains/global/memory/old.md': 'Old.', 'mine.txt': 'Not Cairn’s.' });
    for (const name of ['', 'mine.txt']) chmodSync(join(home.root, name), 0o755);
    const { call } = await testEngine({ home });
    await call('remember', { text: 'Prefer small commits.', scope: 'global' });
    await call('update_settings', { settings: { slow_save_ms: 750 } });

    const isOpen = (name) => {
      const stats = statSync(join(home.root, name));
      return (stats.isFile() || name === '') && (stats.mode & 0o077) !== 0;
    };
    expect(['', ...readdirSync(home.root, { recursive: true })].filter(isOpen)).toEqual([
      'mine.txt',
    ]);
  },
);
