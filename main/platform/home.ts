import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where each of Cairn's files lives. */
export interface Home {
  root: string;
  settings: string;
  /** What `settings` last said that was valid. */
  lastGoodSettings: string;
  /** Port, token, pid and version, present while the engine listens. */
  serverInfo: string;
  token: string;
  lock: string;
  /** Can be deleted and rebuilt. */
  indexDatabase: string;
  /** Can be deleted too. It outlasts the index, as vectors take far longer to make. */
  vectorDatabase: string;
  /** Cannot be rebuilt. */
  userDatabase: string;
  /** A folder of Markdown files for each repository, and `global`. */
  brains: string;
  /** A database for each brain, which can be deleted. */
  brainIndexes: string;
  /** Experiences, patterns and paused work, as plain files. */
  experience: string;
  /** What `cairn connect` wrote into agents' config. */
  connections: string;
  /** What a hook leaves for a later one. It can be deleted. */
  hookNotes: string;
  backups: string;
  /** A recent copy of the user database, among the backups. */
  rollingCopy: string;
  /** The notes and settings that go with it. */
  rollingNotes: string;
  /** Names the databases that the next start must not open. */
  damageMarks: string;
  log: string;
  models: string;
  /** Whether this is the scratch home of `cairn demo`. */
  isDemo: boolean;
}

export function locateHome(env: NodeJS.ProcessEnv = process.env): Home {
  const root = resolve(env.CAIRN_HOME || envPaths('cairn', { suffix: '' }).data);
  return {
    root,
    settings: join(root, 'settings.json'),
    lastGoodSettings: join(root, 'settings-last-good.json'),
    serverInfo: join(root, 'server.json'),
    token: join(root, 'token'),
    lock: join(root, 'engine.lock'),
    indexDatabase: join(root, 'index.db'),
    vectorDatabase: join(root, 'vectors.db'),
    userDatabase: join(root, 'cairn.db'),
    brains: join(root, 'brains'),
    brainIndexes: join(root, 'brain-index'),
    experience: join(root, 'experience'),
    connections: join(root, 'connections.json'),
    hookNotes: join(root, 'hook-notes'),
    backups: join(root, 'backups'),
    rollingCopy: join(root, 'backups', 'cairn-recent.db'),
    rollingNotes: join(root, 'backups', 'cairn-recent'),
    damageMarks: join(root, 'damaged.txt'),
    log: join(root, 'logs', 'cairn.log'),
    models: resolve(env.CAIRN_MODELS || join(root, 'models')),
    isDemo: env.CAIRN_DEMO === '1',
  };
}
