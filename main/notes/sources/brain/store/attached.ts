import { prepared, type Database } from '../../../../platform/database/connection';
import { KIND_BY_FOLDER } from './document';

/** What of an attached folder is the brain. The rest of it is the user's other things. */
export const BRAIN_LAYOUT = [...KIND_BY_FOLDER.keys(), '_meta', 'brain.json'];

export interface AttachedFolder {
  brain: string;
  folder: string;
}

/** In the order of their attaching. Of two files with one path, the later folder's counts. */
export function attachedFolders(database: Database): AttachedFolder[] {
  const sql = 'SELECT brain, folder FROM brain_folders ORDER BY rowid';
  return prepared<AttachedFolder>(database, sql).all();
}
