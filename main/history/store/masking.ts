import type { Database } from '../../platform/database/connection';
import { hasTable } from '../../platform/rewriting';
import { maskStored } from '../../platform/secrets';
import { pack, unpack } from './packing';

const PACKED = [
  ['history_versions', 'source'],
  ['history_files', 'text'],
  ['history_files', 'outline'],
] as const;

/** Masks the sources that are stored deflated. Digests and hashes stay those of the real code. */
export function maskStoredSources(database: Database): void {
  if (!hasTable(database, 'history_versions')) return;
  database.function('masked', (bytes) => {
    const text = bytes ? unpack(bytes as Buffer) : '';
    const masked = maskStored(text);
    return masked === text ? null : Buffer.from(pack(masked));
  });
  for (const [table, column] of PACKED) {
    database.exec(`UPDATE ${table} SET ${column} = masked(${column})
      WHERE masked(${column}) IS NOT NULL`);
  }
}
