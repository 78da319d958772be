import { rmSync } from 'node:fs';
import { reportingFailures, type Clock } from '../platform/clock';
import { openIndexDb } from '../platform/database/index-db';
import { Scrubber } from '../platform/database/scrubber';
import { openUserDb } from '../platform/database/user-db';
import { EventBus } from '../platform/events';
import type { Home } from '../platform/home';
import { lockHome } from '../platform/home-lock';
import { Inbox } from '../platform/inbox/inbox';
import { Jobs } from '../platform/jobs';
import type { Lifetime } from '../platform/lifetime';
import { openLog } from '../platform/log';
import { Notices } from '../platform/notices';
import type { Platform } from '../platform/platform';
import { SettingsStore } from '../platform/settings/store';
import { finishRestore } from './backup/restore';
import { Restores } from './backup/restores';
import { indexFormat, USER_DB_MIGRATIONS } from './formats';
import { DamageWatch } from './recovery/damage-watch';
import { offerBackup } from './recovery/offer';
import { repairHome } from './recovery/repair';
import { RollingCopy } from './recovery/rolling-copy';

/** Takes the home, finishes what the last engine left to be done there, and opens its stores. */
export function openPlatform(
  home: Home,
  hostClock: Clock,
  lifetime: Lifetime,
): Platform & { restores: Restores } {
  lifetime.defer(lockHome(home));
  // A crash leaves it behind, and clients take it with the lock for an engine that listens.
  rmSync(home.serverInfo, { force: true });
  finishRestore(home, hostClock);
  const setAside = repairHome(home, hostClock);

  const damageWatch = lifetime.own(new DamageWatch(openLog(home.log, hostClock)));
  const { log } = damageWatch;
  const clock = reportingFailures(hostClock, (failure) => log.error('A timer failed', failure));
  const events = new EventBus(clock, log);
  const scrubber = lifetime.own(new Scrubber());
  const userDb = lifetime.own(openUserDb(home, USER_DB_MIGRATIONS));
  const platform = {
    home,
    clock,
    log,
    events,
    jobs: new Jobs(clock, events, log),
    settings: new SettingsStore(home, events),
    inbox: new Inbox(userDb, clock, events),
    notices: new Notices(userDb, clock),
    userDb,
    scrubUserDb: () => scrubber.scrub(userDb),
    indexDb: lifetime.own(openIndexDb(home.indexDatabase, indexFormat(), log)),
  };
  const restores = lifetime.own(new Restores(platform));
  offerBackup(platform, restores, setAside);
  lifetime.own(new RollingCopy(platform));
  damageWatch.start(platform);
  return { ...platform, restores };
}
