import type { Clock } from '../../platform/clock';
import { sumOf } from '../../platform/collections';
import { prepared, type Database } from '../../platform/database/connection';
import { Heartbeat } from '../../platform/heartbeat';

interface Span {
  began: number;
  ended: number;
}

const SPANS_KEPT = 200;

/** The time in which an agent could have been heard: Cairn was running, and the machine awake. */
export class Uptime {
  private readonly heartbeat: Heartbeat;
  private readonly spans: Span[];
  private current: Span;
  private unsaved: Span[];

  constructor(
    private readonly database: Database,
    clock: Clock,
  ) {
    const now = clock.now();
    this.current = { began: now, ended: now };
    this.unsaved = [this.current];
    const sql = 'SELECT * FROM fleet_uptime WHERE ended <= ? ORDER BY began';
    this.spans = [...prepared<Span>(database, sql).all(now), this.current];
    this.heartbeat = new Heartbeat(clock, (time, jump) => this.extendTo(time, jump === 'forward'));
  }

  close(): void {
    this.heartbeat.stop();
  }

  /** How much of it has passed since `time`. */
  since(time: number): number {
    this.heartbeat.beat();
    return sumOf(this.spans, ({ began, ended }) => Math.max(0, ended - Math.max(began, time)));
  }

  /** After a kill, the time since the last save counts as switched off. */
  save(): void {
    this.heartbeat.beat();
    const put = 'INSERT OR REPLACE INTO fleet_uptime VALUES (@began, @ended)';
    for (const span of this.unsaved) prepared(this.database, put).run(span);
    this.unsaved = [this.current];
    this.spans.splice(0, Math.max(0, this.spans.length - SPANS_KEPT));
    prepared(this.database, 'DELETE FROM fleet_uptime WHERE began < ?').run(this.spans[0]?.began);
  }

  private extendTo(now: number, hasSlept: boolean): void {
    if (!hasSlept) {
      // Also when the clock was set back, so that no moment is counted twice.
      this.current.ended = now;
      this.current.began = Math.min(this.current.began, now);
      return;
    }
    this.current = { began: now, ended: now };
    this.spans.push(this.current);
    this.unsaved.push(this.current);
  }
}
