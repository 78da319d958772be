import type { Query } from '../../code/graph/reading/query';
import { CairnError } from '../../platform/errors';
import type { History } from '../history';
import { readTime } from '../times';

/** Reads `from` and `to`. Both ends are included, and one that is left out is open. */
export async function readSpan(
  { checkout, services }: Query,
  { records }: History,
  { from, to }: { from?: string; to?: string },
): Promise<{ since: number; until: number }> {
  const read = async (given: string, field: string, edge: 'start' | 'end'): Promise<number> => {
    const { at, commit } = await readTime(given, {
      now: services.clock.now(),
      field,
      edge,
      checkout,
    });
    // History knows where in its second a commit came, among the saves.
    return (commit && records.commit(checkout.repoId, commit)?.time) || at;
  };
  const since = from === undefined ? Number.MIN_SAFE_INTEGER : await read(from, 'from', 'start');
  const until = to === undefined ? Number.MAX_SAFE_INTEGER : await read(to, 'to', 'end');
  if (since <= until) return { since, until };
  const fix = 'Give the earlier time as "from".';
  throw new CairnError('invalid_params', '"from" is later than "to".', fix, { field: 'from' });
}
