import type { Clock } from './clock';
import type { Database } from './database/connection';
import type { EventBus } from './events';
import type { Home } from './home';
import type { Inbox } from './inbox/inbox';
import type { Jobs } from './jobs';
import type { Logger } from './log';
import type { Notices } from './notices';
import type { SettingsStore } from './settings/store';

/** What the engine hands to every feature. */
export interface Platform {
  home: Home;
  clock: Clock;
  log: Logger;
  events: EventBus;
  jobs: Jobs;
  inbox: Inbox;
  notices: Notices;
  settings: SettingsStore;
  userDb: Database;
  /** Resolves when nothing that has been deleted is left in the user database's files. */
  scrubUserDb: () => Promise<void>;
  /** For reading. The indexer's thread writes through a connection of its own. */
  indexDb: Database;
}
