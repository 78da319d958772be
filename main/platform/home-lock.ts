import { accessSync, constants, mkdirSync } from 'node:fs';
import { loadSqlite } from '../../native/sqlite';
import { CairnError, messageOf, systemCodeOf } from './errors';
import type { Home } from './home';
import { keepPrivate } from './private-files';

/** Long enough for two engines that start together to settle which of them wins. */
const CONTENTION_WAIT_MS = 150;

/**
 * Makes this process the home's one writer, and returns what gives that up.
 * The lock is SQLite's file lock, which the system frees when its holder dies, so it is never stale.
 */
export function lockHome(home: Home): () => void {
  const Sqlite = loadSqlite();
  let lock: InstanceType<typeof Sqlite> | undefined;
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    // SQLite would open an earlier start's lock for reading, and not complain.
    accessSync(home.root, constants.W_OK);
    const held = (lock = new Sqlite(home.lock, { timeout: CONTENTION_WAIT_MS }));
    held.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    keepPrivate(home);
    return () => void held.close();
  } catch (error) {
    lock?.close();
    if (systemCodeOf(error) === 'SQLITE_BUSY') {
      throw new CairnError(
        'already_running',
        `Cairn is already running for ${home.root}.`,
        'Use that one, or end it with `cairn stop`.',
      );
    }
    throw new CairnError(
      'invalid_path',
      `Cairn cannot write to its home, ${home.root}: ${messageOf(error)}`,
      "Set CAIRN_HOME to a folder on a local disk that you can write to. In an agent's sandbox, use Cairn's MCP tools instead.",
    );
  }
}

/** Whether an engine has this home. It only reads, so those who ask never block each other. */
export function isHomeLocked(home: Home): boolean {
  const Sqlite = loadSqlite();
  let lock: InstanceType<typeof Sqlite> | undefined;
  try {
    lock = new Sqlite(home.lock, { readonly: true, timeout: 0 });
    lock.pragma('schema_version');
    return false;
  } catch (error) {
    return systemCodeOf(error) === 'SQLITE_BUSY';
  } finally {
    lock?.close();
  }
}
