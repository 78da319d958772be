import type { Checkout, Checkouts } from '../../../code';
import { nothingIfRefused } from '../../../platform/errors';
import type { Caller } from '../../../platform/registry/operation';

export type Workplace = Pick<Checkout, 'repoId' | 'root'>;

/** The checkout that a call means, for work that also makes sense outside any repository. */
export function placeIfAny(
  checkouts: Checkouts,
  repoId: string | undefined,
  caller: Caller,
): Workplace | undefined {
  try {
    return checkouts.placeOf(repoId, caller);
  } catch (error) {
    if (repoId !== undefined) throw error;
    return nothingIfRefused(error);
  }
}
