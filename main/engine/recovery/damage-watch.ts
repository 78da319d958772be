import { isDamage, messageOf } from '../../platform/errors';
import type { Logger } from '../../platform/log';
import type { Platform } from '../../platform/platform';
import { inspectorThread } from './inspector';
import { databasesIn, markDamaged } from './repair';

/** After a check that found nothing, failures that look like damage start no other for this long. */
const REST_MS = 60_000;

/**
 * Damage may show on any read, in any thread, and SQLite's error does not name the file. Every such
 * failure is logged, so this listens there, checks all the databases, and asks for a restart.
 */
export class DamageWatch {
  private platform: Platform | undefined;
  private checking: Promise<void> | undefined;
  private checkedAt = -Infinity;
  private readonly thread;
  /** What everything else must log to. */
  readonly log: Logger;

  constructor(log: Logger) {
    this.thread = inspectorThread(log);
    this.log = {
      ...log,
      error: (message, cause) => {
        log.error(message, cause);
        if (isDamage(cause)) this.suspect();
      },
    };
  }

  start(platform: Platform): void {
    this.platform = platform;
  }

  async close(): Promise<void> {
    this.platform = undefined;
    await this.thread.close();
    await this.checking;
  }

  private suspect(): void {
    const { platform } = this;
    if (!platform || this.checking || platform.clock.now() - this.checkedAt < REST_MS) return;
    this.checking = this.check(platform)
      .catch((error) => this.log.warn('A check for damage failed', { cause: messageOf(error) }))
      .finally(() => {
        this.checkedAt = platform.clock.now();
        this.checking = undefined;
      });
  }

  private async check({ home, events }: Platform): Promise<void> {
    const damaged = await this.thread.call('findDamaged', databasesIn(home));
    await this.thread.stop();
    if (damaged.length === 0) return;
    this.log.warn('Cairn restarts to replace damaged databases', { damaged });
    markDamaged(home, damaged);
    events.emit('restart_needed', { reason: 'damage' });
  }
}
