import type { CheckoutReport, Freshness, RepositoryReport } from '../../main/code';
import type { Tone } from '../components/appearance';
import { counted, folderName } from '../wording';

export interface StateLabel {
  label: string;
  tone: Tone;
}

/** A repository's main folder, or one of its worktrees. */
export interface NamedCheckout extends CheckoutReport {
  name: string;
  repository: RepositoryReport;
}

/** Checkouts that are behind their files for the same reason. */
export interface Lag extends StateLabel {
  freshness: Exclude<Freshness, 'fresh'>;
  checkouts: NamedCheckout[];
}

/** The most urgent first. */
const LABELS: Record<Freshness, StateLabel> = {
  missing: { label: 'Folder missing', tone: 'danger' },
  error: { label: 'Not updating', tone: 'danger' },
  indexing: { label: 'Indexing', tone: 'accent' },
  partial: { label: 'Partly indexed', tone: 'warning' },
  stale: { label: 'Behind HEAD', tone: 'warning' },
  unwatched: { label: 'Paused', tone: 'warning' },
  fresh: { label: 'Up to date', tone: 'good' },
};

const MOST_NAMED = 3;

export function checkoutsOf(repositories: RepositoryReport[]): NamedCheckout[] {
  return repositories.flatMap((repository) => [
    { ...repository, name: repository.repo_id, repository },
    ...repository.worktrees.map((each) => ({ ...each, name: folderName(each.root), repository })),
  ]);
}

/** `repo` is a repository's id, or the folder of one of its worktrees. */
export function checkoutCalled(repo: string, all: NamedCheckout[]): NamedCheckout | undefined {
  return all.find(({ root, repository }) => root === repo || repository.repo_id === repo);
}

export function freshnessOf(checkout: CheckoutReport): StateLabel {
  return LABELS[stateOf(checkout)];
}

/** The most urgent first. */
export function lagsOf(all: NamedCheckout[]): Lag[] {
  return (Object.keys(LABELS) as Freshness[]).flatMap((freshness) => {
    const checkouts = all.filter((each) => stateOf(each) === freshness);
    if (freshness === 'fresh' || checkouts.length === 0) return [];
    return { ...LABELS[freshness], freshness, checkouts };
  });
}

/** `Paused: shop, till`. */
export function headlineOf({ label, checkouts }: Lag): string {
  const names = checkouts.map(({ name }) => name);
  return `${label}: ${names.length > MOST_NAMED ? counted(names.length, 'folder') : names.join(', ')}`;
}

/** "Up to date" only if every one is. */
export function overallFreshness(all: NamedCheckout[]): StateLabel {
  const [worst] = lagsOf(all);
  if (!worst) return all.length > 0 ? LABELS.fresh : { label: 'No folders yet', tone: 'neutral' };
  return worst.checkouts.length === all.length ? worst : { ...worst, label: headlineOf(worst) };
}

/** A watched checkout is behind HEAD only for the moment after a commit, and has every save. */
function stateOf({ freshness, watch }: CheckoutReport): Freshness {
  return freshness === 'stale' && (watch === 'watching' || watch === 'polling')
    ? 'fresh'
    : freshness;
}
