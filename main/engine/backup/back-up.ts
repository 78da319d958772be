import { copyFileSync, linkSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isoNow } from '../../platform/clock';
import { CairnError, messageOf } from '../../platform/errors';
import { VERSION } from '../../platform/installation';
import type { Platform } from '../../platform/platform';
import { BACKUP_FORMAT, DATABASE, MANIFEST, USER_FILES, type Manifest } from './contents';
import { timeForName } from './stored';

/** Writes all user data, as it stood at one instant, to an archive in the backups folder. */
export async function backUp(platform: Platform): Promise<Manifest & { path: string }> {
  const { home, clock } = platform;
  let staging: string | undefined;
  try {
    await mkdir(home.backups, { recursive: true });
    staging = await mkdtemp(join(home.backups, '.draft-'));
    const manifest = await snapshot(platform, staging);
    const path = join(home.backups, `cairn-${timeForName(clock)}.tar.gz`);
    await pack(staging, path);
    return { ...manifest, path };
  } catch (error) {
    const fix = `Check that ${home.backups} can be written to, and that its disk has room.`;
    throw new CairnError('invalid_path', `The backup failed: ${messageOf(error)}.`, fix);
  } finally {
    if (staging) await rm(staging, { recursive: true, force: true });
  }
}

async function snapshot({ home, userDb, clock }: Platform, staging: string): Promise<Manifest> {
  // SQLite copies a few pages at a time, and takes in what is written meanwhile.
  await userDb.backup(join(staging, DATABASE));
  // Nothing is awaited between its last page and the last file, so no write comes between them.
  const counts = USER_FILES.map((name) => keep(join(home.root, name), join(staging, name)));
  const files = counts.reduce((total, count) => total + count, 1);
  const manifest = {
    format: BACKUP_FORMAT,
    cairn_version: VERSION,
    created_at: isoNow(clock),
    files,
  };
  await writeFile(join(staging, MANIFEST), JSON.stringify(manifest));
  return manifest;
}

/** Cairn replaces a file and never writes into it, so a hard link is a copy that costs nothing. */
function keep(from: string, to: string, above: string[] = []): number {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    const folder = realpathSync(from);
    if (above.includes(folder)) return 0;
    mkdirSync(to);
    const inside = (name: string) => keep(join(from, name), join(to, name), [...above, folder]);
    return readdirSync(from).reduce((count, name) => count + inside(name), 0);
  }
  if (!stats?.isFile()) return 0;
  try {
    // A log does grow in place.
    if (from.endsWith('.jsonl')) copyFileSync(from, to);
    else linkSync(realpathSync(from), to);
  } catch {
    copyFileSync(from, to);
  }
  return 1;
}

async function pack(staging: string, path: string): Promise<void> {
  const { create } = await import('tar');
  const names = readdirSync(staging);
  const draft = join(staging, basename(path));
  // Two names for one file would be stored as a link, and a restore takes only plain files.
  const linkCache = Object.assign(new Map(), { get: () => undefined });
  await create({ cwd: staging, file: draft, gzip: true, mode: 0o600, linkCache }, names);
  const file = await open(draft, 'r+');
  await file.sync().finally(() => file.close());
  await rename(draft, path);
}
