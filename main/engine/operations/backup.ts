import { basename } from 'node:path';
import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/wording';
import type { ValueLedger } from '../value/ledger';
import { backUp } from '../backup/back-up';
import type { Restores } from '../backup/restores';
import { storedBackups } from '../backup/stored';
import { backupName, backupsText, waitingText } from '../backup/text';

// These keep to the home's backups folder. The command line carries a file to or from it.
const defineOperation = operationsUsing<Platform & { ledger: ValueLedger; restores: Restores }>();

const createBackup = defineOperation({
  name: 'create_backup',
  description: "Writes all user data to an archive in the home's backups folder.",
  audience: 'window',
  effect: 'writes',
  idempotent: false,
  input: {},
  run(_input, services) {
    services.ledger.flushed();
    return backUp(services);
  },
  toText: ({ path, files }) => `Backed up ${counted(files, 'file')} to ${path}.`,
});

const listBackups = defineOperation({
  name: 'list_backups',
  description:
    "Lists the backups in the home's backups folder, newest first, with what restores have set aside.",
  audience: 'window',
  effect: 'reads',
  input: {},
  run(_input, { home, restores: { waiting, done } }) {
    const results = storedBackups(home);
    return { results, total: results.length, folder: home.backups, waiting, restored: done };
  },
  toText: ({ results, waiting }) =>
    [backupsText(results), ...(waiting ? [waitingText(waiting)] : [])].join('\n'),
});

const restoreBackup = defineOperation({
  name: 'restore_backup',
  description:
    'Checks a stored backup, and ten seconds later restarts Cairn with it. The present data is set aside.',
  audience: 'window',
  effect: 'destroys',
  input: { name: z.string().min(1).describe('As list_backups gave it.') },
  run({ name }, { home, restores }) {
    const backup = storedBackups(home).find((each) => each.name === name);
    if (backup) return restores.begin(backup.path);
    if (name === basename(home.rollingCopy)) return restores.begin(home.rollingCopy);
    throw new CairnError('not_found', 'There is no such backup.', {
      agent: 'list_backups names them.',
    });
  },
  toText: (waiting) => `${waitingText(waiting)}\nOtherwise it goes to ${waiting.kept_at}.`,
});

const cancelRestore = defineOperation({
  name: 'cancel_restore',
  description: 'Calls off a restore that waits for Cairn to restart.',
  audience: 'window',
  effect: 'writes',
  input: {},
  run: (_input, { restores }) => restores.cancel(),
  toText: (restoration) =>
    `Cairn will not restore ${backupName(restoration)}. Nothing has changed.`,
});

export const backupOperations = [createBackup, listBackups, restoreBackup, cancelRestore];
