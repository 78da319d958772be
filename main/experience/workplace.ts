import type { Checkout, Checkouts } from '../code/checkout';
import { CairnError } from '../platform/errors';
import type { Caller } from '../platform/operations/operation';

/** The checkout that a call means, for work that also makes sense outside any repository. */
export async function checkoutIfAny(
  checkouts: Checkouts,
  repo_id: string | undefined,
  caller: Caller,
): Promise<Checkout | undefined> {
  try {
    return await checkouts.open({ repo_id }, caller);
  } catch (error) {
    const code = error instanceof CairnError ? error.code : undefined;
    if (!repo_id && (code === 'not_indexed' || code === 'repository_required')) return undefined;
    throw error;
  }
}
