import { within } from '../../platform/clock';
import { writesOf } from '../../sessions';
import { afterSaves } from './consequences';
import { authorOf, type Fact, type Hook } from './hook';

/** A command that rewrote many files must not hold up the agent. Their notices come later. */
const CATCH_UP_MS = 30;

/** Names the author of a command's saves, so that what follows from them goes with its output. */
export async function afterShell(hook: Hook): Promise<Fact[]> {
  const { services, session, checkout } = hook;
  const { clock, breakage, checkouts, history, fleet } = services;
  if (!checkout) return [];
  // The files that a switch of branch rewrote are nobody's saves.
  await checkouts.caughtUpWithHead(checkout);
  breakage.claimCommand(session, checkout);
  const mayWrite = writesOf(hook.command?.text ?? '');
  const credit = history.claims
    .afterCommand(authorOf(hook, checkout), checkout, mayWrite)
    .then(() => fleet.saveClaims.update(session, checkout));
  const [facts] = await Promise.all([
    afterSaves(hook, [checkout]),
    within(clock, CATCH_UP_MS, credit),
  ]);
  return facts;
}
