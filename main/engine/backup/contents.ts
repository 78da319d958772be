import { z } from 'zod';

export const DATABASE = 'cairn.db';

/** All that cannot be rebuilt beside the database, by its name in the home and in a backup. */
export const USER_FILES = ['settings.json', 'settings-last-good.json', 'brains', 'experience'];

export const MANIFEST = 'cairn-backup.json';

/** Of the archive's layout. The database inside has a format of its own. */
export const BACKUP_FORMAT = 1;

export const manifestSchema = z.object({
  format: z.int(),
  cairn_version: z.string(),
  created_at: z.string(),
  files: z.int(),
});

export type Manifest = z.infer<typeof manifestSchema>;
