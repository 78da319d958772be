import { copyFileSync, linkSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { attachedFolders, BRAIN_LAYOUT } from '../../notes';
import { CairnError, messageOf } from '../../platform/errors';
import type { Platform } from '../../platform/platform';
import { rewordFile, textFilesIn } from '../../platform/rewriting';
import { maskStored } from '../../platform/secrets';
import { ATTACHED, DATABASE, MANIFEST, manifestAt, USER_FILES, type Manifest } from './contents';
import { timeForName } from './stored';
import { filesOf, sourcesIn, type Source } from './user-files';

/** Writes all user data, as it stood at one instant, to an archive in the backups folder. */
export async function backUp(platform: Platform): Promise<Manifest & { path: string }> {
  const { home, clock } = platform;
  let staging: string | undefined;
  try {
    await mkdir(home.backups, { recursive: true });
    staging = await mkdtemp(join(home.backups, '.draft-'));
    const manifest = await snapshot(platform, staging);
    await maskFiles(staging);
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

/** Where all user data but the database is: in the home, and in the folders of attached brains. */
export function userSources({
  home,
  userDb,
}: Platform): Pick<Manifest, 'attached'> & { sources: Source[] } {
  const attached = attachedFolders(userDb);
  const elsewhere = attached.flatMap(({ brain, folder }) =>
    BRAIN_LAYOUT.map((name) => ({
      name: join(ATTACHED, brain, name),
      path: join(folder, name),
      skipLinks: true,
    })),
  );
  return { attached, sources: [...sourcesIn(home.root, USER_FILES), ...elsewhere] };
}

async function snapshot(platform: Platform, staging: string): Promise<Manifest> {
  // SQLite copies a few pages at a time, and takes in what is written meanwhile.
  await platform.userDb.backup(join(staging, DATABASE));
  // Nothing is awaited between its last page and the last file, so no write comes between them.
  const { sources, attached } = userSources(platform);
  const files = filesOf(sources);
  for (const [name, { path }] of files) keep(path, join(staging, name));
  const manifest = manifestAt(platform.clock.now(), files.size + 1, { attached });
  await writeFile(join(staging, MANIFEST), JSON.stringify(manifest));
  return manifest;
}

/** A note that was edited by hand may hold a credential. */
async function maskFiles(staging: string): Promise<void> {
  for (const path of textFilesIn(staging)) {
    rewordFile(path, maskStored);
    await nextTurn();
  }
}

/** Cairn replaces a file and never writes into it, so a hard link is a copy that costs nothing. */
function keep(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    // A log does grow in place.
    if (from.endsWith('.jsonl')) copyFileSync(from, to);
    else linkSync(realpathSync(from), to);
  } catch {
    copyFileSync(from, to);
  }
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
