import type { Holds } from './contents';
import type { StoredBackup } from './stored';

const PARTS: Record<Holds, string> = {
  everything: 'the backup',
  database: 'the database',
  notes: 'the notes and settings',
};

const KINDS = { archive: 'archive', automatic: 'automatic', set_aside: 'set aside by a restore' };

/** For a sentence: `the backup of 1 Jan 2027, 09:30`. */
export function backupName({ holds, created_at }: { holds: Holds; created_at: string }): string {
  const time = new Date(created_at);
  return `${PARTS[holds]} of ${time.toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' })}`;
}

export function backupsText(backups: StoredBackup[]): string {
  const lines = backups.map((each) => `${each.path}: ${backupName(each)} (${KINDS[each.kind]})`);
  return lines.join('\n') || 'There are no backups.';
}

export function waitingText(restoration: Parameters<typeof backupName>[0]): string {
  return `Cairn is about to restart and restore ${backupName(restoration)}. To keep the present data, run: cairn restore --cancel`;
}
