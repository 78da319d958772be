import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/wording';
import type { ValueLedger } from '../value/ledger';
import { backUp } from '../backup/back-up';
import { prepareRestore } from '../backup/restore';
import { storedBackups } from '../backup/stored';

declare module '../../platform/events' {
  interface EventMap {
    /** Files wait to be replaced. The desktop app restarts, and so does `cairn serve` for damage. */
    restart_needed: { reason: 'restore' | 'damage' };
  }
}

// These keep to the home's backups folder. The command line carries a file to or from it.
const defineOperation = operationsUsing<Platform & { ledger: ValueLedger }>();

const createBackup = defineOperation({
  name: 'create_backup',
  description: "Writes all user data to an archive in the home's backups folder.",
  audience: 'window',
  effect: 'writes',
  idempotent: false,
  input: {},
  run(_input, services) {
    services.ledger.upToDate();
    return backUp(services);
  },
  toText: ({ path, files }) => `Backed up ${counted(files, 'file')} to ${path}.`,
});

const listBackups = defineOperation({
  name: 'list_backups',
  description: "Lists the backups in the home's backups folder, newest first.",
  audience: 'window',
  effect: 'reads',
  input: {},
  run(_input, { home }) {
    const results = storedBackups(home);
    return { results, total: results.length, folder: home.backups };
  },
  toText: ({ results }) => results.map(({ path }) => path).join('\n') || 'There are no backups.',
});

const restoreBackup = defineOperation({
  name: 'restore_backup',
  description: 'Checks a stored backup, which replaces the present data at the next start.',
  audience: 'window',
  effect: 'destroys',
  input: { name: z.string().min(1).describe('As list_backups gave it.') },
  async run({ name }, { home, clock, events }) {
    const backup = storedBackups(home).find((each) => each.name === name);
    if (!backup) {
      throw new CairnError('not_found', 'There is no such backup.', 'list_backups names them.');
    }
    const restoration = await prepareRestore(home, backup.path, clock);
    events.emit('restart_needed', { reason: 'restore' });
    return restoration;
  },
  toText: ({ kept_at }) => `It is restored at the next start. The present data goes to ${kept_at}.`,
});

export const backupOperations = [createBackup, listBackups, restoreBackup];
