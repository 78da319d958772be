import type { CheckoutRef, Checkouts } from '../code';
import { nothingIfRefused } from '../platform/errors';
import type { Caller } from '../platform/registry/operation';

/** The checkout that a call means, or none if it names none and gives no folder. */
export function checkoutIfAny(
  checkouts: Checkouts,
  repoId: string | undefined,
  caller: Caller,
  mayBeAnywhere = false,
): CheckoutRef | undefined {
  try {
    return checkouts.refOf(repoId, caller);
  } catch (error) {
    if (repoId !== undefined || (caller.cwd && !mayBeAnywhere)) throw error;
    return nothingIfRefused(error);
  }
}
