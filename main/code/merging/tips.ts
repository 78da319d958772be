/** What a checkout is compared with. */
import { DAY_MS } from '../../platform/clock';
import {
  gitLocationAt,
  linkedRootsOf,
  mainRootOf,
  type GitLocation,
} from '../../platform/git/location';
import { defaultBranchOf, readHead } from '../../platform/git/refs';
import type { Query } from '../graph/reading/query';
import { requireCommit } from '../impact/revisions';
import { checkoutAt } from '../store/checkout-rows';
import type { ChangeReader, Tip } from './changes';

/** A worktree that has not changed for this long counts as abandoned. */
const IDLE_MS = 7 * DAY_MS;

/** Undefined before its first commit, and once it has gone. */
export async function tipAt(root: string): Promise<Tip | undefined> {
  const { branch, commit } = await readHead(gitLocationAt(root));
  return commit === null ? undefined : { branch, root, commit };
}

/** The other worktrees that Cairn follows, and the default branch. */
export async function usualTips(
  { checkout, services }: Query,
  location: GitLocation,
  own: Tip,
  reader: ChangeReader,
): Promise<Tip[]> {
  const since = services.clock.now() - IDLE_MS;
  const roots = services.checkouts
    .rootsOf(checkout.repoId)
    .filter((root) => root !== checkout.root)
    .filter((root) => !(Date.parse(checkoutAt(services.indexDb, root)?.indexedAt ?? '') < since));
  const tips = (await Promise.all(roots.map(tipAt))).flatMap((tip) => tip ?? []);

  const { name = '', local, origin } = await defaultBranchOf(location);
  const isBehind =
    origin &&
    origin !== local &&
    (!local || (await reader.ancestorOf(location, local, origin)) === local);
  if (isBehind) return [...tips, { branch: `origin/${name}`, root: null, commit: origin }];
  const isListed = [own, ...tips].some(({ branch }) => branch === name);
  return isListed || !local ? tips : [...tips, { branch: name, root: null, commit: local }];
}

/** The worktree that has this branch, or else the commit that the name stands for. */
export async function tipNamed(location: GitLocation, name: string): Promise<Tip> {
  const roots = [mainRootOf(location) ?? [], linkedRootsOf(location)].flat();
  const tips = await Promise.all(roots.filter((root) => root !== location.root).map(tipAt));
  const worktree = tips.find((tip) => tip?.branch === name || tip?.root === name);
  return (
    worktree ?? {
      branch: name,
      root: null,
      commit: await requireCommit(location.root, name, 'with'),
    }
  );
}
