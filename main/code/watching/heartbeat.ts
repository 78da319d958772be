import { every } from '../../platform/clock';
import type { Platform } from '../../platform/platform';

const BEAT_MS = 5000;
/** A beat that is this late means that the machine slept, and changes may have gone unheard. */
const SLEPT_MS = 3 * BEAT_MS;

/** Beats every few seconds. `isDue` says to reconcile: the interval is up, or the machine woke. */
export function startHeartbeat(
  { clock, settings }: Platform,
  onBeat: (isDue: boolean) => void,
): () => void {
  let beatAt = clock.now();
  let reconciledAt = beatAt;
  return every(clock, Math.min(BEAT_MS, settings.current.reconcile_interval_ms), () => {
    const now = clock.now();
    const hasJumped = Math.abs(now - beatAt) > SLEPT_MS;
    const isDue = hasJumped || now - reconciledAt >= settings.current.reconcile_interval_ms;
    beatAt = now;
    if (isDue) reconciledAt = now;
    onBeat(isDue);
  });
}
