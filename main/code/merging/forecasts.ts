import { setMaxListeners } from 'node:events';
import { z } from 'zod';
import { MINUTE_MS } from '../../platform/clock';
import { Recent } from '../../platform/collections';
import { Debounce } from '../../platform/debounce';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { gitLocationAt, type GitLocation } from '../../platform/git/location';
import { unfinishedIn } from '../../platform/git/refs';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import type { Analyses, AnalysisServices } from '../analysis/analyses/analyses';
import type { BrokenUse } from '../breaks/broken-use';
import type { Query } from '../graph/reading/query';
import { byCertaintyAndPlace } from '../impact/broken';
import type { AppliedChange } from '../indexing/changes';
import { ChangeReader, type Changes, type Tip } from './changes';
import { examined } from './examining';
import { routesLostTo } from './lost-routes';
import { breaksOn, otherThan, type Judgements } from './merge-breaks';
import { mergedFiles } from './merged-files';
import { overlapsIn } from './overlaps';
import type { MergeBreak, MergeForecast, Side } from './results';
import { tipAt, tipNamed, usualTips } from './tips';

export const defineForecastQuery = operationsUsing<AnalysisServices & { forecasts: Forecasts }>();

export const withInput = {
  with: z.string().min(1).optional().describe('Forecast the merge with this branch only.'),
};

const SIDES = ['ours', 'theirs'] as const;
/** For each side: unasked, and for a branch that was named. */
const MAX_FILES = { usual: 1000, named: 10_000 };
const REST_MS = MINUTE_MS;
const FORGET_MS = 30 * MINUTE_MS;

/** Says what merging a checkout with another worktree, or with a branch, would break. */
export class Forecasts {
  private readonly reader: ChangeReader;
  private readonly judgements: Judgements = new Recent(500);
  private readonly resting: Debounce;
  private readonly forgetting: Debounce;
  private isClosed = false;

  constructor(
    { clock, settings }: Platform,
    private readonly analyses: Analyses,
  ) {
    this.reader = new ChangeReader(settings);
    this.resting = new Debounce(clock, () => this.reader.rest());
    this.forgetting = new Debounce(clock, () => this.reader.clear());
  }

  observe({ checkout, files, wasComplete, head, previousHead }: AppliedChange): void {
    const isSave = wasComplete && head.commit === previousHead.commit;
    this.reader.changed(
      checkout.root,
      isSave ? files.map(({ file_path }) => file_path) : undefined,
    );
  }

  /** Without a name: against the other worktrees and the default branch. */
  async of(query: Query, name?: string): Promise<MergeForecast[]> {
    const { root } = query.checkout;
    const location = gitLocationAt(root);
    const named = location && name !== undefined ? await tipNamed(location, name) : undefined;
    const ours = await tipAt(root);
    if (!location || !ours) return [];
    // Each comparison that waits listens to it.
    setMaxListeners(0, query.signal);
    try {
      const tips = named ? [named] : await usualTips(query, location, ours, this.reader);
      const all = tips.length > 0 ? [ours, ...tips] : [];
      await Promise.all(all.map((tip) => this.catchUp(query, tip, Boolean(named))));
      const forecasts = tips.map((theirs) =>
        this.forecast(query, location, { ours, theirs }, Boolean(named)).catch((error: unknown) => {
          // A worktree may vanish at any time, and a partial clone lack a file.
          if (!(error instanceof CairnError) || error.code !== 'git_failed') throw error;
          return none(theirs, error.message);
        }),
      );
      return await Promise.all(forecasts);
    } finally {
      this.resting.trigger(REST_MS);
      this.forgetting.trigger(FORGET_MS);
      if (this.isClosed) this.close();
    }
  }

  close(): void {
    this.isClosed = true;
    this.resting.cancel();
    this.forgetting.cancel();
    this.reader.clear();
  }

  /** Saves keep a worktree's changes current only while it is watched. */
  private async catchUp({ services }: Query, { root }: Tip, isNamed: boolean): Promise<void> {
    if (root === null) return;
    const { checkouts } = services;
    const opening = isNamed
      ? undefined
      : checkouts.open({ repo_id: root }, { transport: 'internal' });
    const checkout = await opening?.catch(nothingIfRefused);
    const isCurrent =
      checkout?.complete &&
      (await checkouts.hasDrifted(checkout).catch(nothingIfRefused)) === false;
    if (!isCurrent) this.reader.changed(root);
  }

  private async forecast(
    query: Query,
    location: GitLocation,
    tips: Record<Side, Tip>,
    isThorough: boolean,
  ): Promise<MergeForecast> {
    const { ours, theirs } = tips;
    for (const { root } of [ours, theirs]) {
      const unfinished = root && unfinishedIn(gitLocationAt(root));
      if (unfinished) return none(theirs, `A ${unfinished} is in progress in ${root}.`);
    }
    if (!query.checkout.complete) return none(theirs, `${ours.root} is still being indexed.`);
    const base = await this.reader.ancestorOf(location, ours.commit, theirs.commit);
    if (!base) return none(theirs, 'The two have no common ancestor, or the clone is too shallow.');

    const most = isThorough ? MAX_FILES.named : MAX_FILES.usual;
    const their = await this.reader.changesOf(location, theirs, base, most);
    const our = their?.size === 0 ? their : await this.reader.changesOf(location, ours, base, most);
    if (!our || !their) return none(theirs, `One side has changed more than ${most} files.`);
    if (our.size === 0) return none(theirs);
    const sides = { ours: await examined(query, our), theirs: await examined(query, their) };
    // The files of a worktree that is being removed would pass for deleted ones.
    if (theirs.root !== null && !gitLocationAt(theirs.root)) return none(theirs, 'It has gone.');

    const files = mergedFiles(sides);
    const nameOf = ({ root, commit }: Tip): string => `${root ?? commit} ${base}`;
    const merge = {
      query,
      files,
      names: { ours: nameOf(ours), theirs: nameOf(theirs) },
      isThorough,
    };
    const broken = new Map<string, MergeBreak>();
    const unchecked = new Set<string>();
    for (const side of SIDES) {
      const found = await breaksOn(merge, side, this.judgements);
      for (const use of [...found.broken, ...(await this.routes(query, tips, sides, side))]) {
        const key = `${use.file_path}:${use.line} ${use.target}`;
        if (!broken.has(key)) broken.set(key, { ...use, side });
      }
      for (const path of found.unchecked) unchecked.add(path);
      for (const { path, threat } of sides[side].values())
        if (threat?.isUnchecked) unchecked.add(path);
    }
    for (const { path, isUnknown, meeting } of files) if (isUnknown && meeting) unchecked.add(path);
    return {
      ...none(theirs),
      broken: [...broken.values()].sort(byCertaintyAndPlace),
      overlaps: (await Promise.all(files.map((file) => overlapsIn(query, file)))).flat(),
      unchecked: [...unchecked].sort(),
    };
  }

  /** Routes are read from graphs, so both sides must be worktrees. */
  private async routes(
    query: Query,
    tips: Record<Side, Tip>,
    sides: Record<Side, Changes>,
    side: Side,
  ): Promise<BrokenUse[]> {
    const [own, other] = [side, otherThan(side)].map((each) => {
      const { root } = tips[each];
      return root === null ? undefined : { root, changes: sides[each] };
    });
    const mayLose = [...(other?.changes.values() ?? [])].some(
      ({ threat }) => threat?.changesRoutes,
    );
    return own && other && mayLose ? routesLostTo(query, this.analyses, own, other) : [];
  }
}

function none({ branch, root }: Tip, skipped?: string): MergeForecast {
  return { branch, root, broken: [], overlaps: [], unchecked: [], ...(skipped && { skipped }) };
}
