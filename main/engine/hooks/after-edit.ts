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

async function credit({ services, session }: Hook, { checkout, path }: EditedFile): Promise<void> {
  const { checkouts, history, breakage, clock } = services;
  const { repoId, root } = checkout;
  await checkouts.refresh(checkout, [path]);
  breakage.claimEdit(session, checkout, path);
  await history.caughtUp(checkout);
  const recent = { repoId, root, paths: [path], since: clock.now() - MINUTE_MS };
  // An edit that failed, or changed nothing, must not take the credit for someone's earlier save.
  if (history.changesOf({ ...recent, kind: 'working_tree' }).length === 0) return;
  history.attribute({ root, path }, session.agentId);
}
