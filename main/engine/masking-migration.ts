import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { maskStoredSources } from '../history';
import { backupsIn, rewriteBackup } from '../platform/backups';
import { systemClock } from '../platform/clock';
import { formatVersionOf, type Database } from '../platform/database/connection';
import type { Migration } from '../platform/database/user-db';
import { messageOf } from '../platform/errors';
import { fnv } from '../platform/hash';
import { dropUndosHolding } from '../platform/inbox/store';
import { openLog } from '../platform/log';
import { renamePatiently } from '../platform/rename';
import { hasTable, rewordFile, rewordTables, textFilesIn } from '../platform/rewriting';
import { MASK, maskedValuesIn, maskStored } from '../platform/secrets';
import { ATTACHED, BRAINS } from './backup/contents';

const NOTE_FOLDERS = [BRAINS, ATTACHED, 'experience'];
/** A name is cut to a length, so it may hold only the start of a credential. */
const TELLING_LENGTH = 6;
const FRONT_MATTER = /^---\r?\n[^]*?\n---/;

/** Masks the credentials that earlier formats let in: in the database, notes, logs and backups. */
export const MASKING_MIGRATION: Migration = (database, home) => {
  if (formatVersionOf(database) === 0) return;
  const masking = new Masking();
  masking.files(home.root);
  masking.database(database);
  rmSync(home.brainIndexes, { recursive: true, force: true });

  for (const backup of backupsIn(home.backups)) {
    try {
      rewriteBackup(backup, masking);
    } catch (error) {
      const fields = { backup, cause: messageOf(error) };
      openLog(home.log, systemClock).warn('A damaged backup could not be masked', fields);
    }
  }
  for (const path of [dirname(home.log), home.backups].flatMap(textFilesIn)) {
    rewordFile(path, masking.reword);
  }
};

class Masking {
  /** A note is named after its first words, and other records know it by that name. */
  private readonly names = new Map<string, string>();

  readonly reword = (text: string): string => {
    let masked = maskStored(text);
    for (const [old, name] of this.names) masked = masked.replaceAll(old, name);
    return masked;
  };

  files(folder: string): void {
    const paths = NOTE_FOLDERS.flatMap((name) => textFilesIn(join(folder, name)));
    for (const path of paths) this.maskLabels(path);
    for (const path of paths) {
      rewordFile(path, this.reword);
      const renamed = join(dirname(path), this.reword(basename(path)));
      if (!existsSync(renamed)) renamePatiently(path, renamed);
    }
  }

  database(database: Database): void {
    rewordTables(database, this.reword);
    if (hasTable(database, 'inbox_items')) dropUndosHolding(database, MASK);
    maskStoredSources(database);
  }

  /** Takes out of a note's name and tags what they have of its credentials. */
  private maskLabels(path: string): void {
    const text = readFileSync(path, 'utf8');
    const values = maskedValuesIn(text).map(({ value }) => value.replace(/[^a-z\d]/gi, ''));
    const body = values.length > 0 ? maskStored(text.replace(FRONT_MATTER, '')) : '';
    const starts = values
      .filter(({ length }) => length >= TELLING_LENGTH)
      .map((value) => [...value.slice(0, TELLING_LENGTH)].join('[_-]?'))
      // A password may be an ordinary word, and the note may be about that.
      .filter((start) => !new RegExp(start, 'i').test(body));
    if (starts.length === 0) return;
    const label = new RegExp(`(?:${starts.join('|')})[\\w-]*`, 'gi');
    const name = basename(path).split('.')[0] ?? '';
    const renamed = name.replace(label, `redacted-${Math.abs(fnv(name)) % 1000}`);
    if (renamed !== name) this.names.set(name, renamed);
    rewordFile(path, (all) =>
      maskStored(all).replace(FRONT_MATTER, (fields) => fields.replace(label, 'redacted')),
    );
  }
}
