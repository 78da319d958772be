import { within } from '../../platform/clock';
import { creditSaves } from './after-edit';
import { newlyBroken } from './broken-uses';
import type { Fact, Hook } from './hook';

/** A command that rewrote many files must not hold up the agent. Their notices come later. */
const CATCH_UP_MS = 30;

/** Names the author of a command's saves, so that what follows from them goes with its output. */
export async function afterShell(hook: Hook): Promise<Fact[]> {
  const { services, session, checkout } = hook;
  const { clock, breakage, checkouts } = services;
  if (!checkout) return [];
  // The files that a switch of branch rewrote are nobody's saves.
  await checkouts.caughtUpWithHead(checkout);
  const credit = creditSaves(hook, checkout, breakage.claimCommand(session, checkout));
  const [facts] = await Promise.all([
    newlyBroken(hook, [checkout]),
    within(clock, CATCH_UP_MS, credit),
  ]);
  return facts;
}
