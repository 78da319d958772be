import type { Place } from '../scene';

const OPENING_MS = 180;

/** Eases places open and shut over time, so that at rest none is half-way, whatever the zoom. */
export class Opening {
  /** Whether the last pass left something on its way. */
  isMoving = false;
  private last = new Map<string, number>();
  private next = new Map<string, number>();
  private lastPassAt = 0;
  private step = 0;

  /** Call before each pass over the places in view. */
  begin(now: number, instantly: boolean): void {
    const elapsed = this.isMoving ? now - this.lastPassAt : 16;
    this.step = instantly ? 1 : elapsed / OPENING_MS;
    [this.last, this.next] = [this.next, new Map()];
    this.lastPassAt = now;
    this.isMoving = false;
  }

  /** From 0 to 1. A place that has only now come into view is as it should be at once. */
  of({ level, address }: Place, shouldBeOpen: boolean): number {
    const key = level + (address.symbol ?? address.file ?? address.community);
    const goal = Number(shouldBeOpen);
    const before = this.last.get(key) ?? goal;
    const openness =
      goal > before ? Math.min(goal, before + this.step) : Math.max(goal, before - this.step);
    this.next.set(key, openness);
    this.isMoving ||= openness !== goal;
    return openness;
  }
}
