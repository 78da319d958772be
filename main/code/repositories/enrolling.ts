import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { CairnError } from '../../platform/errors';
import { gitLocationAt, mainRootOf } from '../../platform/git/location';
import { tryGit } from '../../platform/git/run-git';
import { IgnoreRules } from '../files/ignore-rules';
import { canonical, pathInside, ROOT, upwardsFrom } from '../files/paths';
import { isRootPresent } from '../files/root-folder';
import { isSameId, type Repository } from './catalog';
import { ownerOfWorktree } from './choosing';
import type { TrackedCheckout } from './tracked-checkout';
import type { Tracker } from './tracker';

export interface Enrolment {
  repo_id?: string;
  embed?: boolean;
  history?: boolean;
  watch: boolean;
  confirm: boolean;
}

/** The global brain's folder stands beside those of the repositories. */
const RESERVED_ID = 'global';

/**
 * The root of the project that a folder belongs to. A subfolder is part of the repository around
 * it, unless that repository has no use for it: then it is a project of its own.
 */
export async function projectRootOf(tracker: Tracker, folder: string): Promise<string> {
  const around = [...upwardsFrom(folder)].find((root) => tracker.at(root) ?? gitLocationAt(root));
  if (around === undefined || around === folder) return folder;

  const path = pathInside(around, folder) ?? ROOT;
  const indexed = tracker.at(around);
  if (indexed) {
    const rules = new IgnoreRules(around, await indexed.synchronizer.sources());
    return rules.excluding(path, true) ? folder : around;
  }
  // A repository of dotfiles must not turn every project below it into the home folder.
  if (isVast(around)) return folder;
  return (await tryGit(around, ['ls-files', '-z', '--', path])) ? around : folder;
}

/** Enters a checkout in the catalog, and its repository too if that is new. */
export function enrol(tracker: Tracker, root: string, request: Enrolment): TrackedCheckout {
  const location = gitLocationAt(root);
  const mainRoot = (location && mainRootOf(location)) ?? root;
  const repoId = tracker.at(root)?.repoId;
  const current = repoId ? tracker.catalog.repository(repoId) : ownerOfWorktree(tracker, root);
  // Clients that send a path as repo_id with every call are not choosing an id.
  const wantedId = /[/\\]|^\.\.?$/.test(request.repo_id ?? '') ? undefined : request.repo_id;

  if (current && wantedId !== undefined && !isSameId(current.id, wantedId)) {
    throw new CairnError('conflict', `${root} is already indexed as ${current.id}.`, {
      agent: 'Leave out repo_id, or call remove_repository first.',
      window: 'Remove that repository first.',
    });
  }
  if (!current && isVast(mainRoot) && !request.confirm) throw confirmationRequired(mainRoot);

  const known = current ?? identify(tracker, mainRoot, wantedId);
  const { embed = known.embed, history = known.history } = request;
  const repository = { ...known, embed, history };
  const mainWatch = root === known.root ? undefined : tracker.at(known.root)?.watch;
  const main = { root: known.root, repoId: known.id, watch: mainWatch ?? request.watch };
  tracker.catalog.saveRepository(repository, main.watch);
  tracker.save(main);
  return tracker.save({ root, repoId: known.id, watch: request.watch });
}

/** A folder that was indexed before gets its id back, and with it its memories. */
function identify(tracker: Tracker, root: string, wantedId: string | undefined): Repository {
  const everKnown = tracker.catalog.everKnown();
  const withId = (id: string) => everKnown.find((repository) => isSameId(repository.id, id));
  const fresh = { root, embed: true, history: true, removed: false };
  if (wantedId === undefined) {
    const name = basename(root) || 'root';
    let id = name;
    for (let suffix = 2; withId(id) || isSameId(id, RESERVED_ID); suffix++)
      id = `${name}-${suffix}`;
    return everKnown.find((repository) => repository.root === root) ?? { ...fresh, id };
  }

  if (isSameId(wantedId, RESERVED_ID)) {
    const message = `The repo_id ${RESERVED_ID} is kept for what all repositories share.`;
    throw new CairnError('conflict', message, 'Choose another, or leave it out.');
  }
  const holder = withId(wantedId);
  if (!holder) return { ...fresh, id: wantedId };
  if (!holder.removed && isRootPresent(holder.root)) {
    throw new CairnError(
      'conflict',
      `The repo_id ${holder.id} belongs to ${holder.root}.`,
      'Choose another, or leave it out.',
    );
  }
  // The repository has moved.
  for (const checkout of tracker.of(holder.id)) void tracker.drop(checkout);
  return { ...holder, root };
}

/** A disk's root, the home folder, or a folder above that. */
export function isVast(folder: string): boolean {
  return dirname(folder) === folder || pathInside(folder, canonical(homedir())) !== undefined;
}

function confirmationRequired(root: string): CairnError {
  return new CairnError(
    'confirmation_required',
    `${root} is a home folder or a disk's root, or holds one, so it may have very many files.`,
    "Give a project's own folder, or pass confirm: true to index all of it.",
  );
}
