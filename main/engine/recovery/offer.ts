import type { InboxAction } from '../../platform/inbox/items';
import type { Platform } from '../../platform/platform';
import { prepareRestore } from '../backup/restore';
import type { SetAside } from './repair';

const KIND = 'damaged_database';
/** Lets the answer to the person's choice go out first. */
const RESTART_DELAY_MS = 250;

const RESTORE: InboxAction = { id: 'restore', label: 'Restore and restart', key: 'r' };
const DISMISS: InboxAction = { id: 'dismiss', label: 'Carry on without it', key: 'd' };

/** Tells the person of a database that was moved aside, and lets them restore the newest backup. */
export function offerBackup(platform: Platform, setAside: SetAside | undefined): void {
  const { inbox, home, clock, events, log } = platform;
  inbox.define<SetAside, never>(KIND, {
    label: 'Damaged data',
    blocking: true,
    describe: ({ data }) => ({
      blocks: accountOf(data).map((text) => ({ type: 'text', text })),
      actions: data.backup ? [RESTORE, DISMISS] : [DISMISS],
    }),
    async settle({ data: { backup, kept_at } }, { action }) {
      if (action === DISMISS.id || !backup) return { message: `The file stays at ${kept_at}.` };
      await prepareRestore(home, backup.path, clock);
      clock.after(RESTART_DELAY_MS, () => events.emit('restart_needed', { reason: 'damage' }));
      return { message: `Cairn restarts with the backup of ${localTime(backup.created_at)}.` };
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
  'Memories and lessons are files, and are still there. Restoring moves the present data aside ' +
  'too, so nothing is deleted.';

const NO_BACKUP = 'There is no backup in the home. `cairn restore FILE` takes one from elsewhere.';

/** For the Inbox, where a button does the restoring. */
function accountOf({ kept_at, backup }: SetAside): string[] {
  const offer = backup ? `The newest backup is from ${localTime(backup.created_at)}.` : NO_BACKUP;
  return [`The damaged file is kept at ${kept_at}. ${offer}`, CONSEQUENCES];
}

function localTime(time: string): string {
  return new Date(time).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
}

function adviceOn({ kept_at, backup }: SetAside): string {
  const offer = backup
    ? `To go back to ${backup.created_at}, run: cairn restore "${backup.path}"`
    : NO_BACKUP;
  return `Cairn's database was damaged, and is kept at ${kept_at}. ${offer}`;
}
