import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { writeAtomically } from '../platform/atomic-write';
import { CairnError, messageOf } from '../platform/errors';
import type { Home } from '../platform/home';
import { decodeText } from '../platform/text';
import type { Edit } from './config/edit';

/** What `connect` wrote, so that `disconnect` takes back that and no more. It holds no user's text. */
export interface Receipts {
  connections: Connection[];
  made: {
    /** Files and folders that did not exist. */
    paths: string[];
    /** For each file, the JSON keys that did not exist. */
    keys: Record<string, string[]>;
  };
}

export interface Connection {
  agent: string;
  /** Left out for the user's own config. */
  project?: string;
  edits: Edit[];
  /** The last connect or disconnect had to leave a file alone. */
  incomplete?: true;
}

export function readReceipts(home: Home): Receipts {
  if (!existsSync(home.connections)) return { connections: [], made: { paths: [], keys: {} } };
  try {
    const { connections, made } = JSON.parse(
      decodeText(readFileSync(home.connections)),
    ) as Receipts;
    return { connections: [...connections], made: { paths: [...made.paths], keys: made.keys } };
  } catch (error) {
    throw new CairnError(
      'unreadable',
      `${home.connections} is damaged: ${messageOf(error)}.`,
      'Move it aside. Cairn then finds its entries by their commands, and may leave empty files.',
    );
  }
}

export function writeReceipts(home: Home, receipts: Receipts): void {
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    writeAtomically(home.connections, JSON.stringify(receipts));
  } catch (error) {
    const message = `Cairn cannot write to its home: ${messageOf(error)}.`;
    throw new CairnError('invalid_path', message, `Make ${home.root} writable, or free some room.`);
  }
}
