import { constants, copyFileSync, existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { CairnError, messageOf } from '../platform/errors';
import { renamePatiently } from '../platform/rename';
import type { RestoreOptions } from './restore';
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
    .argument('[file]', 'an archive, or the name or path of one that --list gives')
    .option('--database-only', 'leave memories, lessons and settings as they are')
    .option('--list', "list the home's backups, and what restores have set aside")
    .option('--undo', 'take back the latest restore')
    .option('--cancel', 'call off a restore that waits for Cairn to restart')
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn restore cairn.tar.gz', 'cairn restore --undo'))
    .action(async (file: string | undefined, options: RestoreOptions) => {
      await (await import('./restore')).runRestore(file, options);
    });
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
    renamePatiently(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const message = `${path} cannot be written: ${messageOf(error)}.`;
    throw new CairnError('invalid_path', message, `The backup is at ${backup.path} instead.`);
  }
  rmSync(backup.path);
  // Every command loads this file, and few need the wording's masking of secrets.
  const { counted } = await import('../platform/wording');
  if (json) printJson({ ...backup, path });
  else printText(`Backed up ${counted(backup.files, 'file')} to ${path}.`);
}
