import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';

const load = createRequire(import.meta.url);

/** better-sqlite3 13 serves Electron and Node 22+, but crashes Node 20, which gets version 12. */
export function loadSqlite(): typeof BetterSqlite3 {
  if (Number.parseInt(process.versions.node, 10) >= 22) {
    return load('better-sqlite3') as typeof BetterSqlite3;
  }
  try {
    return load('better-sqlite3-node20') as typeof BetterSqlite3;
  } catch (cause) {
    throw new Error(
      'On Node 20 Cairn needs better-sqlite3 12, which did not install. ' +
        'Use Node 22 or later, or install a C++ compiler and install Cairn again.',
      { cause },
    );
  }
}
