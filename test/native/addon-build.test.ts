import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ADDON_PATH } from '../../native/kernel-choice';
import { buildAddon } from '../../scripts/addon.js';
import { scratchFolder } from '../support/scratch';

const compiler = 'no-such-compiler';

function folderWithAddon() {
  const folder = scratchFolder();
  for (const path of [ADDON_PATH, `${ADDON_PATH}.sha256`]) {
    cpSync(path, join(folder, basename(path)));
  }
  return folder;
}

function captureWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

describe.skipIf(process.platform === 'win32')('building the addon', () => {
  test('with no compiler says so, and does not fail', async () => {
    const warn = captureWarnings();
    expect(await buildAddon({ folder: scratchFolder(), compiler })).toBe(false);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining(`${compiler} was not found`));
  });

  test('is skipped when the addon is up to date', async () => {
    expect(await buildAddon({ folder: folderWithAddon(), compiler })).toBe(true);
  });

  test('removes an outdated addon that it cannot replace', async () => {
    captureWarnings();
    const folder = folderWithAddon();
    writeFileSync(join(folder, `${basename(ADDON_PATH)}.sha256`), 'older');
    expect(await buildAddon({ folder, compiler })).toBe(false);
    expect(readdirSync(folder)).not.toContain(basename(ADDON_PATH));
  });
});
