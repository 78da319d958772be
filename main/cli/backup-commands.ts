import { constants, copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { systemClock } from '../platform/clock';
import { CairnError, messageOf } from '../platform/errors';
import { locateHome } from '../platform/home';
import { isHomeLocked, lockHome } from '../platform/home-lock';
import { counted } from '../platform/wording';
import { findEngine } from '../server/client/connect';
import { connect, examples, JSON_OPTION, printJson, printText } from './terminal';
import type { OutputOptions } from './terminal';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('Write memories, history, lessons, fleet state and settings to one file')
    .argument('<file>', 'where to write the archive')
    .option('--force', 'replace the file if it exists')
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn backup cairn.tar.gz'))
    .action(backUp);

  program
    .command('restore')
    .description('Stop Cairn and put a backup in place. The present data is kept aside')
    .argument(
      '<file>',
      "an archive that `cairn backup` wrote, or a .db file from the home's backups",
    )
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn restore cairn.tar.gz'))
    .action(restore);
}

async function backUp(file: string, { force, json }: OutputOptions & { force?: boolean }) {
  const path = resolve(file);
  if (existsSync(path) && !force) {
    throw new CairnError('conflict', `${path} exists.`, 'Choose another name, or add --force.');
  }
  const backup = await (await connect()).invoke('create_backup', {});
  const draft = `${path}.${process.pid}.tmp`;
  try {
    copyFileSync(backup.path, draft, constants.COPYFILE_FICLONE);
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const message = `${path} cannot be written: ${messageOf(error)}.`;
    throw new CairnError('invalid_path', message, `The backup is at ${backup.path} instead.`);
  }
  rmSync(backup.path);
  if (json) printJson({ ...backup, path });
  else printText(`Backed up ${counted(backup.files, 'file')} to ${path}.`);
}

/** It needs no engine, so it works on a home that is too damaged to start one. */
async function restore(file: string, { json }: OutputOptions): Promise<void> {
  const { finishRestore, prepareRestore } = await import('../engine/backup/restore');
  const home = locateHome();
  const restoration = await prepareRestore(home, resolve(file), systemClock);
  await (await findEngine(home))?.stop();
  // An agent's bridge may have started another engine already, which does the same as it starts.
  if (!isHomeLocked(home)) {
    const unlock = lockHome(home);
    try {
      finishRestore(home);
    } finally {
      unlock();
    }
  }
  if (json) return printJson(restoration);
  printText(`Restored the backup of ${restoration.created_at}.`);
  printText(`What it replaced is in ${restoration.kept_at}.`);
}
