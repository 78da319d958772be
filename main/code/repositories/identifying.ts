import { basename } from 'node:path';
import { CairnError } from '../../platform/errors';
import { isRootPresent } from '../files/root-folder';
import { isSameId, type Repository } from './catalog';
import type { Kinship } from './identity/kinship';
import type { Tracker } from './tracker';

export interface Identified {
  /** As it was last known, if it is not new. */
  repository: Repository;
  /** Whether what is recorded under its id is of this very project. */
  isKnown: boolean;
  /** Other repositories, whose notes may be of use to it. */
  related: string[];
}

/** The global brain's folder stands beside those of the repositories. */
const RESERVED_ID = 'global';

/** Which repository a folder is. One that was known before gets its id back, wherever it is now. */
export function identify(
  tracker: Tracker,
  root: string,
  { wantedId, confirm }: { wantedId: string | undefined; confirm: boolean },
): Identified {
  const everKnown = everKnownTo(tracker);
  const kinships = tracker.identities.compare(root);
  const withKinship = (...wanted: Kinship[]) =>
    wanted.flatMap((kinship) => everKnown.filter(({ id }) => kinships.get(id) === kinship));
  const withId = (id: string) => everKnown.find((repository) => isSameId(repository.id, id));
  const hasLeft = (repository: Repository) =>
    repository.root === root ||
    !isRootPresent(repository.root) ||
    tracker.identities.isReplaced(repository.id, repository.root);
  const kin = withKinship('itself', 'same', 'related').map(({ id }) => id);
  const fresh = (id: string, related = kin) => ({
    repository: newAt(root, id),
    isKnown: false,
    related,
  });

  if (wantedId === undefined) {
    const lost = withKinship('itself', 'same').filter(hasLeft);
    const wasHere = ({ id }: Repository) => tracker.identities.all().get(id)?.root === root;
    // Of two lost clones, neither is known to be this one.
    const repository =
      lost.find(({ id }) => kinships.get(id) === 'itself') ??
      lost.find(wasHere) ??
      (lost.length === 1 ? lost[0] : undefined);
    if (repository) return { repository, isKnown: true, related: [] };

    const name = basename(root) || 'root';
    const isTaken = (id: string) =>
      withId(id) || isSameId(id, RESERVED_ID) || tracker.identities.isTaken(id);
    const ownerless = [];
    let id = name;
    for (let suffix = 2; isTaken(id); suffix++) {
      if (!withId(id) && !isSameId(id, RESERVED_ID)) ownerless.push(id);
      id = `${name}-${suffix}`;
    }
    return fresh(id, [...kin, ...ownerless]);
  }

  if (isSameId(wantedId, RESERVED_ID)) {
    const message = `The repo_id ${RESERVED_ID} is kept for what all repositories share.`;
    throw new CairnError('conflict', message, 'Choose another, or leave it out.');
  }
  const holder = withId(wantedId);
  if (!holder) return fresh(wantedId);
  if (!holder.removed && !hasLeft(holder)) {
    const message = `The repo_id ${holder.id} belongs to ${holder.root}.`;
    throw new CairnError('conflict', message, 'Choose another, or leave it out.');
  }
  const isKnown = kin.includes(holder.id);
  if (!isKnown && !confirm && tracker.identities.all().get(holder.id)?.last_commit) {
    throw new CairnError(
      'confirmation_required',
      `${root} has no commit or remote in common with ${holder.id}, and would get its notes and history.`,
      {
        agent: 'Leave out repo_id to start empty, or pass confirm: true if it is the same project.',
      },
    );
  }
  return { repository: holder, isKnown, related: [] };
}

/** With those that only their brains' folders tell of, as after the loss of cairn.db. */
function everKnownTo({ catalog, identities }: Tracker): Repository[] {
  const listed = catalog.everKnown();
  const unlisted = [...identities.all()]
    .filter(([id]) => !listed.some((repository) => isSameId(repository.id, id)))
    .map(([id, { root }]) => newAt(root, id));
  return [...listed, ...unlisted];
}

function newAt(root: string, id: string): Repository {
  return { id, root, embed: true, history: true, removed: false };
}
