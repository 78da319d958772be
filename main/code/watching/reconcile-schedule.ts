import { Heartbeat } from '../../platform/heartbeat';
import type { Platform } from '../../platform/platform';

/** `isDue` says to reconcile: the interval is up, or a sleep may have hidden changes. */
export function scheduleReconciling(
  { clock, settings }: Platform,
  onBeat: (isDue: boolean) => void,
): () => void {
  let reconciledAt = clock.now();
  const beat = (now: number, jump: string | undefined): void => {
    const isDue =
      jump !== undefined || now - reconciledAt >= settings.current.reconcile_interval_ms;
    if (isDue) reconciledAt = now;
    onBeat(isDue);
  };
  return new Heartbeat(clock, beat, settings.current.reconcile_interval_ms).stop;
}
