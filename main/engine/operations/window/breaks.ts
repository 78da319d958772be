import { z } from 'zod';
import { runQuery, type BrokenUse, type MergeForecast } from '../../../code';
import { nothingIfRefused } from '../../../platform/errors';
import { operationsUsing } from '../../../platform/registry/operation';
import { counted } from '../../../platform/wording';
import type { HookServices } from '../../hooks/hook';

const defineOperation = operationsUsing<HookServices>();
const INTERNAL = { transport: 'internal' } as const;

const getBrokenNow = defineOperation({
  name: 'get_broken_now',
  description: 'Gives what recent saves have broken and nothing has mended, in each checkout.',
  audience: 'window',
  effect: 'reads',
  input: {
    symbol: z
      .string()
      .optional()
      .describe("Only the uses of this id and in it, in the caller's checkout."),
  },
  async run({ repo_id, symbol }, { checkouts, breakage }, caller) {
    const { repoId, root: asked } = checkouts.refOf(repo_id, caller);
    const lists = (symbol === undefined ? checkouts.rootsOf(repoId) : [asked]).map(async (root) => {
      const open = (await breakage.openIn({ root })).filter(
        (use) => symbol === undefined || concerns(use, symbol),
      );
      return open.map(({ key: _key, saves: _saves, step: _step, causes: _causes, ...use }) => ({
        ...use,
        root,
      }));
    });
    return { repo_id: repoId, root: asked, results: (await Promise.all(lists)).flat() };
  },
  toText: ({ results }) => counted(results.length, 'broken use'),
});

const getMergeForecasts = defineOperation({
  name: 'get_merge_forecasts',
  description: 'Gives the pairs that will not merge, of which one side has a live session.',
  audience: 'window',
  effect: 'reads',
  input: {},
  async run({ repo_id }, services, caller) {
    const { repoId } = services.checkouts.refOf(repo_id, caller);
    const sessions = await services.fleet.sessions.in(repoId);
    const branches = new Map(sessions.map(({ root, branch }) => [root, branch]));
    const results: { ours: { root: string; branch: string | null }; theirs: MergeForecast }[] = [];
    for (const [root, branch] of [...branches].sort()) {
      const answer = await runQuery({ repo_id: root }, services, INTERNAL, async (query) => ({
        all: await services.forecasts.of(query),
      })).catch(nothingIfRefused);
      for (const theirs of answer?.all ?? []) {
        const isListed = results.some(
          (pair) => pair.ours.root === theirs.root && pair.theirs.root === root,
        );
        const isBad = theirs.broken.length > 0 || theirs.overlaps.some(({ conflict }) => conflict);
        if (isBad && !isListed) results.push({ ours: { root, branch }, theirs });
      }
    }
    return { repo_id: repoId, results };
  },
  toText: ({ results }) => `${counted(results.length, 'pair')} will not merge.`,
});

export const breakOperations = [getBrokenNow, getMergeForecasts];

/** A symbol stands for its members, and for what it was called before. */
function concerns({ symbol_id, target, cause, now }: BrokenUse, id: string): boolean {
  const current = cause === 'renamed' ? target.replace(/[^.:(]+(?=\(|$)/, () => now ?? '') : now;
  return [symbol_id, target, current].some(
    (each) => each === id || each?.startsWith(`${id}.`) || each?.startsWith(`${id}:`),
  );
}
