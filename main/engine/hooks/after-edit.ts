import type { Checkout } from '../../code';
import { MINUTE_MS } from '../../platform/clock';
import { newlyBroken } from './broken-uses';
import { editedFiles, type EditedFile } from './edited-files';
import type { Fact, Hook } from './hook';

/** Names the author of the saves, and says which uses they have broken. */
export async function afterEdit(hook: Hook): Promise<Fact[]> {
  const files = await editedFiles(hook);
  await Promise.all(files.map((file) => credit(hook, file)));
  return newlyBroken(
    hook,
    files.map(({ checkout }) => checkout),
  );
}

async function credit(hook: Hook, { checkout, path }: EditedFile): Promise<void> {
  const { checkouts, breakage, clock } = hook.services;
  await checkouts.refresh(checkout, [path]);
  breakage.claimEdit(hook.session, checkout, path);
  await creditSaves(hook, checkout, [{ path, at: clock.now() }]);
}

/** Tells history who made the saves that came at about these times. */
export async function creditSaves(
  { services: { history }, session }: Hook,
  checkout: Checkout,
  saves: readonly { path: string; at: number }[],
): Promise<void> {
  const { repoId, root } = checkout;
  await history.caughtUp(checkout);
  for (const { path, at } of saves) {
    const recent = { repoId, root, paths: [path], since: at - MINUTE_MS };
    // An edit that changed nothing, or a pull, must not take the credit for someone's earlier save.
    if (history.changesOf({ ...recent, kind: 'working_tree' }).length === 0) continue;
    history.attribute({ root, path }, session.agentId);
  }
}
