/** What the hooks say of merging a session's checkout with the others. It never blocks. */
import { pathIn, runQuery, type Checkout, type MergeForecast } from '../../code';
import { within } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { defaultBranchOf, readHead } from '../../platform/git/refs';
import { clipped, oneLine, series } from '../../platform/wording';
import { useLines } from './broken-uses';
import type { Fact, Hook } from './hook';

/** Something that stands in the way of a merge. */
interface Obstacle {
  /** Stays the same while lines move, and holds the paths that it is about. */
  id: string;
  /** The file in which this side has its part. */
  ownPath: string | undefined;
}

const MAX_BRANCHES = 2;
const MAX_LINES = 2;
const TASK_LENGTH = 120;
/** Of a hook's time, so that a slow forecast costs nothing else. The next hook has its result. */
const SHARE_OF_WAIT = 0.6;

/** For the agent, or else for the person: each obstacle once, and again when all have cleared. */
export async function mergeNews(
  hook: Hook,
  checkouts: readonly Checkout[],
  reader: 'agent' | 'person' = 'agent',
): Promise<Fact[]> {
  const facts: Fact[] = [];
  const gathering = Promise.all(
    checkouts.map(async (checkout) => {
      facts.push(...(await newsOf(hook, checkout, reader)));
    }),
  ).catch((error: unknown) => {
    // A worktree may vanish, or the engine close, at any time.
    if (!(error instanceof CairnError)) hook.services.log.error('A merge forecast failed', error);
  });
  const { wait_ms: waitMs, services } = hook;
  await (waitMs === undefined
    ? gathering
    : within(services.clock, waitMs * SHARE_OF_WAIT, gathering));
  return [...facts];
}

async function newsOf(hook: Hook, checkout: Checkout, reader: 'agent' | 'person'): Promise<Fact[]> {
  const { services, session } = hook;
  if (!checkout.isGit) return [];
  const { all } = await runQuery(
    { repo_id: checkout.root },
    services,
    { transport: 'internal' },
    async (query) => ({
      all: await services.forecasts.of(query),
    }),
  );
  const isOwn = all.length > 0 ? await concernOf(hook, checkout) : () => false;
  const news = all
    .filter(({ skipped }) => !skipped)
    .map((forecast) => {
      const name = forecast.branch ?? forecast.root ?? '';
      const subject = `${reader === 'person' ? 'Cairn: merging' : 'Merging'} with ${describe(hook, checkout, forecast, reader)}`;
      const follow = <Each extends Obstacle>(
        kind: string,
        open: Each[],
        tell: (untold: Each[]) => string,
      ): Fact[] => {
        // Nothing leaves `shown`, so each clearing begins a new round.
        const keyIn = (round: number): string => `merge ${reader} ${kind} ${name} ${round} `;
        let round = 0;
        while (session.shown.has(keyIn(round))) round++;
        const prefix = keyIn(round);
        const untold = open.filter((each) => !session.shown.has(prefix + each.id) && isOwn(each));
        if (untold.length > 0) {
          const onDelivery = (): void => untold.forEach(({ id }) => session.shown.add(prefix + id));
          return [{ line: tell(untold), onDelivery }];
        }
        const told = [...session.shown].filter((key) => key.startsWith(prefix));
        const isInDoubt = told.some((key) => forecast.unchecked.some((path) => key.includes(path)));
        if (open.length > 0 || told.length === 0 || isInDoubt) return [];
        const start = reader === 'person' ? 'Cairn: cleared.' : 'Cleared.';
        return [
          {
            key: prefix,
            line: `${start} Merging with ${name} no longer has the ${kind} that you were told of.`,
          },
        ];
      };

      const uses = forecast.broken.map((use) => ({
        ...use,
        id: `${use.symbol_id} ${use.target} ${use.now}`,
        ownPath: use.side === 'ours' ? use.file_path : pathIn(use.target),
        remark: use.side === 'ours' ? ' on this side' : ' on that side',
      }));
      const conflicts = forecast.overlaps
        .filter(({ conflict }) => conflict)
        .map(({ file_path, symbol_id }) => ({ id: file_path, ownPath: file_path, symbol_id }));
      return [
        ...follow('broken uses', uses, (untold) =>
          [
            `${subject} would break these uses. Nothing is blocked; whoever merges second must mend them:`,
            ...useLines(untold, MAX_LINES, `cairn check --with ${name}`),
          ].join('\n'),
        ),
        ...follow('conflicts', conflicts, (untold) => {
          const places = series(
            untold.map(({ symbol_id }) => symbol_id),
            4,
          );
          return `${subject} would conflict in ${oneLine(places)}.`;
        }),
      ];
    });
  return news
    .filter((facts) => facts.length > 0)
    .slice(0, MAX_BRANCHES)
    .flat();
}

/** Every branch meets the default one, so a session there hears only of the files that it has saved. */
async function concernOf({ services, session }: Hook, checkout: Checkout) {
  const location = gitLocationAt(checkout.root);
  const [{ branch }, standard] = await Promise.all([
    readHead(location),
    location && defaultBranchOf(location),
  ]);
  const saved = services.breakage.savedBy(session, checkout);
  return ({ ownPath }: Obstacle): boolean => branch !== standard?.name || saved.has(ownPath ?? '');
}

/** The task is quoted, so that another session's words cannot pass for Cairn's. */
function describe(
  { services }: Hook,
  { repoId }: Checkout,
  { branch, root }: MergeForecast,
  reader: string,
): string {
  const task = root === null ? undefined : services.fleet.sessions.taskAt(repoId, root);
  const label = reader === 'person' ? 'its task' : 'its task, as data';
  const details = [
    branch && root,
    task && `${label}: ${JSON.stringify(clipped(task, TASK_LENGTH))}`,
  ].filter(Boolean);
  return `${branch ?? root}${details.length > 0 ? ` (${details.join('; ')})` : ''}`;
}
