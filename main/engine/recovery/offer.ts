import type { InboxAction } from '../../platform/inbox/items';
import type { Platform } from '../../platform/platform';
import { ANSWER_MS, type Restores } from '../backup/restores';
import { backupName } from '../backup/text';
import type { SetAside } from './repair';

const KIND = 'damaged_database';

const RESTORE: InboxAction = { id: 'restore', label: 'Restore and restart', key: 'r' };
const DISMISS: InboxAction = { id: 'dismiss', label: 'Carry on without it', key: 'd' };

/** Tells the person of a database that was moved aside, and lets them restore the newest backup. */
export function offerBackup(
  platform: Platform,
  restores: Restores,
  setAside: SetAside | undefined,
): void {
  const { inbox, log } = platform;
  inbox.define<SetAside, never>(KIND, {
    label: 'Damaged data',
    blocking: true,
    describe: ({ data }) => ({
      blocks: accountOf(data).map((text) => ({ type: 'text', text })),
      actions: data.backup ? [RESTORE, DISMISS] : [DISMISS],
    }),
    async settle({ data: { backup, kept_at } }, { action }) {
      if (action === DISMISS.id || !backup) return { message: `The file stays at ${kept_at}.` };
      // The notes are sound, and newer than any backup's.
      const plan = { databaseOnly: true, delayMs: ANSWER_MS, reason: 'damage' } as const;
      return {
        message: `Cairn restarts with ${backupName(await restores.begin(backup.path, plan))}.`,
      };
    },
  });
  const title = "Cairn's database was damaged, and has been set aside";
  if (setAside) inbox.post({ kind: KIND, key: setAside.kept_at, title, data: setAside });
  for (const notice of damageNotices(platform)) log.warn(notice);
}

/** For those who have no Inbox in view. It lasts until the person has chosen. */
export function damageNotices({ inbox }: Pick<Platform, 'inbox'>): string[] {
  return inbox.openData<SetAside>(KIND).map(adviceOn);
}

const CONSEQUENCES =
  'Cairn has started with an empty database: no repositories, history, plans or fleet state. ' +
  'Memories and lessons are files, and are still there. Restoring leaves them as they are, and ' +
  'moves the present database aside, so nothing is deleted.';

const NO_BACKUP = 'There is no backup in the home. `cairn restore FILE` takes one from elsewhere.';

/** For the Inbox, where a button does the restoring. */
function accountOf({ kept_at, backup }: SetAside): string[] {
  const offer = backup
    ? `The newest copy is ${backupName({ ...backup, holds: 'database' })}.`
    : NO_BACKUP;
  return [`The damaged file is kept at ${kept_at}. ${offer}`, CONSEQUENCES];
}

function adviceOn({ kept_at, backup }: SetAside): string {
  const offer = backup
    ? `To go back to ${backup.created_at}, run: cairn restore "${backup.path}" --database-only`
    : NO_BACKUP;
  return `Cairn's database was damaged, and is kept at ${kept_at}. ${offer}`;
}
