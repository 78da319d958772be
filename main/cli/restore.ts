/** `cairn restore` needs no engine, so it works on a home that is too damaged to start one. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { cancelRestore, finishRestore, prepareRestore } from '../engine/backup/restore';
import { waitingRestore, type Restoration } from '../engine/backup/restore';
import { hasSetAside, nothingToCancel } from '../engine/backup/restores';
import { storedBackups } from '../engine/backup/stored';
import { backupName, backupsText, waitingText } from '../engine/backup/text';
import { systemClock } from '../platform/clock';
import { CairnError } from '../platform/errors';
import { locateHome, type Home } from '../platform/home';
import { isHomeLocked, lockHome } from '../platform/home-lock';
import { findEngine } from '../server/client/connect';
import { printJson, printText, type OutputOptions } from './terminal';

export interface RestoreOptions extends OutputOptions {
  databaseOnly?: boolean;
  list?: boolean;
  undo?: boolean;
  cancel?: boolean;
}

export async function runRestore(file: string | undefined, options: RestoreOptions): Promise<void> {
  const { list, undo, cancel, json, databaseOnly } = options;
  if ([file, list, undo, cancel].filter(Boolean).length !== 1) {
    const fix = 'Give a file, or one of --list, --undo and --cancel.';
    throw new CairnError('invalid_params', 'It is not clear what to restore.', fix);
  }
  const home = locateHome();
  const print = (result: unknown, ...lines: string[]) =>
    json ? printJson(result) : printText(lines.join('\n'));
  if (list) {
    const [results, waiting] = [storedBackups(home), waitingRestore(home)];
    const result = { results, total: results.length, folder: home.backups, waiting };
    return print(result, backupsText(results), ...(waiting ? [waitingText(waiting)] : []));
  }
  if (cancel) {
    const cancelled = await callOff(home);
    return print(
      cancelled,
      `Cairn will not restore ${backupName(cancelled)}. Nothing has changed.`,
    );
  }
  const done = await restore(home, file ? pathOf(home, file) : latestSetAside(home), databaseOnly);
  const wayBack = `What it replaced is in ${done.kept_at}. To go back, run: cairn restore --undo`;
  print(done, `Restored ${backupName(done)}.`, ...(hasSetAside(done) ? [wayBack] : []));
}

async function restore(home: Home, path: string, databaseOnly?: boolean): Promise<Restoration> {
  const restoration = await prepareRestore(home, path, systemClock, { databaseOnly });
  try {
    await (await findEngine(home))?.stop();
  } catch (error) {
    // Left waiting, it would set aside all that is done until some later start.
    cancelRestore(home);
    throw error;
  }
  // An agent's bridge may have started another engine already, which does the same as it starts.
  if (isHomeLocked(home)) {
    await findEngine(home);
    return restoration;
  }
  const unlock = lockHome(home);
  try {
    finishRestore(home, systemClock);
  } finally {
    unlock();
  }
  return restoration;
}

/** An engine that runs is asked, so that its windows hear of it. None is started: that would restore. */
async function callOff(home: Home): Promise<Restoration> {
  const engine = await findEngine(home);
  const cancelled = engine ? await engine.invoke('cancel_restore', {}) : cancelRestore(home);
  if (!cancelled) throw nothingToCancel();
  return cancelled;
}

function pathOf(home: Home, file: string): string {
  const stored = existsSync(file)
    ? undefined
    : storedBackups(home).find(({ name }) => name === file);
  return stored?.path ?? resolve(file);
}

function latestSetAside(home: Home): string {
  const latest = storedBackups(home).find(({ kind }) => kind === 'set_aside');
  if (latest) return latest.path;
  const fix = '`cairn restore --list` names what can be restored.';
  throw new CairnError('not_found', 'No restore has set anything aside.', fix);
}
