import { resolve } from 'node:path';
import type { FileEdit } from '../../agents';
import type { Checkout } from '../../code';
import { canonical, pathInside } from '../../platform/paths';
import { checkoutAt, type Hook } from './hook';

export interface EditedFile extends FileEdit {
  checkout: Checkout;
}

const MOST_FILES = 50;

/** Those of a hook's files that are in an indexed checkout, which need not be the agent's own. */
export async function editedFiles({ services, caller, edits }: Hook): Promise<EditedFile[]> {
  const files = edits.slice(0, MOST_FILES).map(async ({ path: given, passages }) => {
    const absolute = canonical(resolve(caller.cwd ?? '/', given));
    const checkout = await checkoutAt(services, absolute, caller);
    const path = checkout && pathInside(checkout.root, absolute);
    return checkout && path ? [{ checkout, path, passages }] : [];
  });
  return (await Promise.all(files)).flat();
}
