import { within } from '../../platform/clock';
import type { Fact, Hook } from './hook';

/** A command that rewrote many files must not hold up the agent. Their notices come later. */
const CATCH_UP_MS = 30;

/** Lets the saves of a command arrive, so that their notices go with its output. */
export async function afterShell({
  services: { clock, history },
  checkout,
}: Hook): Promise<Fact[]> {
  if (checkout) await within(clock, CATCH_UP_MS, history.caughtUp(checkout));
  return [];
}
