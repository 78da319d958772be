import { isoNow } from '../../platform/clock';
import type { Platform } from '../../platform/platform';
import type { AppliedChange } from '../indexing/changes';
import type { Activity, SlowFile } from './reports';

const ACTIVITIES_KEPT = 200;
const FILES_SHOWN = 20;
const SYMBOLS_SHOWN = 20;
const FILES_IN_EVENT = 100;
/** One slow save may be the machine's fault. */
const SLOW_SAVES_IN_A_ROW = 2;

/** Announces each applied change, and remembers the recent ones and the files that were slow. */
export class ActivityLog {
  private activities: Activity[] = [];
  private readonly slow = new Map<string, SlowFile & { streak: number }>();
  private lastId = 0;

  constructor(private readonly platform: Platform) {}

  record(change: AppliedChange): void {
    const { checkout, kind, files, nodesChanged, durationMs } = change;
    const { events, clock, log } = this.platform;
    const about = { repo_id: checkout.repoId, root: checkout.root, nodes_changed: nodesChanged };
    if (kind === 'index') {
      log.info('Indexed', { ...about, files: files.length, parsed: change.parsed, ms: durationMs });
    } else if (files.length === 0) {
      return events.emit('repository_changed', { repo_id: checkout.repoId, change: 'updated' });
    }

    this.activities.unshift({
      ...about,
      id: ++this.lastId,
      kind,
      timestamp: isoNow(clock),
      duration_ms: durationMs,
      files: files
        .slice(0, FILES_SHOWN)
        .map((file) => ({ ...file, symbols: file.symbols.slice(0, SYMBOLS_SHOWN) })),
      files_total: files.length,
      files_parsed: change.parsed,
    });
    this.activities.splice(ACTIVITIES_KEPT);
    this.noteSpeed(change);

    if (!change.wasComplete || files.length === 0) return;
    const paths = files.slice(0, FILES_IN_EVENT).map(({ file_path }) => file_path);
    events.emit('labels_updated', { ...about, persist_ms: durationMs, files: paths });
  }

  /** Newest first. */
  recent(repoId?: string): Activity[] {
    return this.activities.filter(({ repo_id }) => repoId === undefined || repo_id === repoId);
  }

  slowFiles(): SlowFile[] {
    return [...this.slow.values()]
      .filter(({ streak }) => streak >= SLOW_SAVES_IN_A_ROW)
      .map(({ streak, ...file }) => file);
  }

  forget(repoId: string): void {
    this.activities = this.activities.filter(({ repo_id }) => repo_id !== repoId);
    for (const [key, { repo_id }] of this.slow) if (repo_id === repoId) this.slow.delete(key);
  }

  private noteSpeed({ checkout, kind, files, durationMs }: AppliedChange): void {
    const isSlow = durationMs > this.platform.settings.current.slow_save_ms;
    for (const { file_path, change } of files) {
      const key = `${checkout.id} ${file_path}`;
      if (!isSlow || change === 'removed') this.slow.delete(key);
      // The time of several files cannot be laid on one of them.
      else if (kind === 'save' && files.length === 1) {
        this.slow.set(key, {
          repo_id: checkout.repoId,
          file_path,
          persist_ms: durationMs,
          advice: `Saving it takes ${durationMs} ms. If it is generated, ignore it in .cairnignore.`,
          streak: (this.slow.get(key)?.streak ?? 0) + 1,
        });
      }
    }
  }
}
