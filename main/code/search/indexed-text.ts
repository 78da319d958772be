import { prepared } from '../../platform/database/connection';
import { statInPlace } from '../../platform/paths';
import type { Platform } from '../../platform/platform';
import type { Checkout } from '../checkout';
import { readSourceFile } from '../files/source-file';

/** A file's text, if it is still the one that was indexed, so that the graph's lines are its own. */
export function indexedText(
  { indexDb, settings }: Pick<Platform, 'indexDb' | 'settings'>,
  { id, root }: Checkout,
  path: string,
): string | undefined {
  if (!statInPlace(root, path)) return undefined;
  const file = readSourceFile(root, path, settings.current.max_file_bytes);
  const sql = 'SELECT hash FROM ledger WHERE checkout_id = ? AND path = ?';
  const hash = prepared<string>(indexDb, sql).pluck().get(id, path);
  return file && 'text' in file && file.hash === hash ? file.text : undefined;
}
