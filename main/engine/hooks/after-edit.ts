import { afterSaves } from './consequences';
import { editedFiles, type EditedFile } from './edited-files';
import { authorOf, type Fact, type Hook } from './hook';

/** Names the author of the saves, and says which uses they have broken. */
export async function afterEdit(hook: Hook): Promise<Fact[]> {
  const files = await editedFiles(hook);
  await Promise.all(files.map((file) => credit(hook, file)));
  return afterSaves(
    hook,
    files.map(({ checkout }) => checkout),
  );
}

async function credit(hook: Hook, { checkout, path }: EditedFile): Promise<void> {
  const { checkouts, breakage, history, fleet } = hook.services;
  await checkouts.refresh(checkout, [path]);
  breakage.claimEdit(hook.session, checkout, path);
  await history.claims.afterEdit(authorOf(hook, checkout), checkout, path);
  fleet.saveClaims.update(hook.session, checkout);
}
