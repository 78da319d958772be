import type { Checkout, Checkouts } from '../../../code';
import { nothingIfRefused } from '../../../platform/errors';
import type { Caller } from '../../../platform/registry/operation';

export type Workplace = Pick<Checkout, 'repoId' | 'root'>;

/** The checkout that a call means, or none if it names none and gives no folder. */
export function placeIfAny(
  checkouts: Checkouts,
  repoId: string | undefined,
  caller: Caller,
): Workplace | undefined {
  try {
    return checkouts.refOf(repoId, caller);
  } catch (error) {
    if (repoId !== undefined || caller.cwd) throw error;
    return nothingIfRefused(error);
  }
}
