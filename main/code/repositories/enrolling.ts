import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { CairnError } from '../../platform/errors';
import { gitLocationAt, mainRootOf } from '../../platform/git/location';
import { tryGit } from '../../platform/git/run-git';
import { canonical, pathInside, ROOT, upwardsFrom } from '../../platform/paths';
import { IgnoreRules } from '../files/ignore-rules';
import { isSameId, type Repository } from './catalog';
import { ownerOfWorktree } from './choosing';
import { identify } from './identifying';
import type { TrackedCheckout } from './tracked-checkout';
import type { Tracker } from './tracker';

export interface Enrolment {
  repo_id?: string;
  embed?: boolean;
  history?: boolean;
  watch: boolean;
  confirm: boolean;
}

export interface Enrolled {
  checkout: TrackedCheckout;
  /** For a new repository: others whose notes may be of use to it. */
  related: string[];
}

/**
 * The root of the project that a folder belongs to. A subfolder is part of the repository around
 * it, unless that repository has no use for it: then it is a project of its own.
 */
export async function projectRootOf(tracker: Tracker, folder: string): Promise<string> {
  const around = [...upwardsFrom(folder)].find(
    (root) => tracker.holding(root) ?? gitLocationAt(root),
  );
  if (around === undefined || around === folder) return folder;

  const path = pathInside(around, folder) ?? ROOT;
  const indexed = tracker.holding(around);
  if (indexed) {
    const rules = new IgnoreRules(around, await indexed.synchronizer.sources());
    return rules.excluding(path, true) ? folder : around;
  }
  // A repository of dotfiles must not turn every project below it into the home folder.
  if (isVast(around)) return folder;
  return (await tryGit(around, ['ls-files', '-z', '--', path])) ? around : folder;
}

/** Enters a checkout in the catalog, and its repository too if that is new or has moved. */
export async function enrol(tracker: Tracker, root: string, request: Enrolment): Promise<Enrolled> {
  await tracker.dropsEnded();
  const location = gitLocationAt(root);
  const mainRoot = (location && mainRootOf(location)) ?? root;
  const repoId = tracker.holding(root)?.repoId;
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

  if (current) return { checkout: enter(tracker, current, root, request), related: [] };

  const { repository, isKnown, related } = identify(tracker, mainRoot, { ...request, wantedId });
  const hasMoved = repository.root !== mainRoot;
  // Graphs are kept by their folders, so those that stand in the way must be gone first.
  const cleared = [root, mainRoot].map((each) =>
    tracker.vacate(each, hasMoved ? undefined : repository.id),
  );
  if (cleared.includes(true)) return enrol(tracker, root, request);

  tracker.identities.place(repository.id, mainRoot, isKnown);
  if (hasMoved) tracker.move(repository, mainRoot, request.watch);
  return { checkout: enter(tracker, { ...repository, root: mainRoot }, root, request), related };
}

function enter(tracker: Tracker, known: Repository, root: string, request: Enrolment) {
  const { embed = known.embed, history = known.history } = request;
  const mainWatch = root === known.root ? undefined : tracker.at(known.root)?.watch;
  const main = { root: known.root, repoId: known.id, watch: mainWatch ?? request.watch };
  tracker.catalog.saveRepository({ ...known, embed, history }, main.watch);
  tracker.save(main);
  return tracker.save({ root, repoId: known.id, watch: request.watch });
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
