import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { isoTime } from '../../platform/clock';
import { VERSION } from '../../platform/installation';

export const DATABASE = 'cairn.db';

export const BRAINS = 'brains';

/** All that cannot be rebuilt beside the database, by its name in the home and in a backup. */
export const USER_FILES = ['settings.json', 'settings-last-good.json', BRAINS, 'experience'];

/** In a backup: the files of attached brains, in a folder for each brain. */
export const ATTACHED = 'attached';

export const MANIFEST = 'cairn-backup.json';

/** Of the archive's layout. The database inside has a format of its own. */
export const BACKUP_FORMAT = 1;

/** What a backup replaces. `notes` stands for all of `USER_FILES`. */
export const HOLDS = ['everything', 'database', 'notes'] as const;

export type Holds = (typeof HOLDS)[number];

const manifestSchema = z.object({
  format: z.int(),
  cairn_version: z.string(),
  created_at: z.string(),
  files: z.int(),
  holds: z.enum(HOLDS).optional(),
  attached: z.array(z.object({ brain: z.string(), folder: z.string() })).optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function manifestAt(time: number, files: number, more?: Partial<Manifest>): Manifest {
  const created_at = isoTime(time);
  return { format: BACKUP_FORMAT, cairn_version: VERSION, created_at, files, ...more };
}

export function manifestIn(folder: string): Manifest | undefined {
  const path = join(folder, MANIFEST);
  return existsSync(path)
    ? manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
    : undefined;
}

/** A backup that is a folder has its database in it, or beside it under the same name. */
export function databaseOf(folder: string): string | undefined {
  return [join(folder, DATABASE), `${folder}.db`].find((path) => existsSync(path));
}
