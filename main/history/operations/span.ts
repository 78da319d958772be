import type { Query } from '../../code';
import { CairnError } from '../../platform/errors';
import type { History } from '../history';
import type { Span } from '../model';
import { readTime } from '../../platform/times';

/** Reads `from` and `to`. Both ends are included, and one that is left out is open. */
export async function readSpan(
  { checkout, services }: Query,
  { records }: History,
  { from, to }: { from?: string; to?: string },
): Promise<Span> {
  const read = async (given: string | undefined, field: string, edge: 'start' | 'end') => {
    if (given === undefined) return undefined;
    const now = services.clock.now();
    const { at, commit } = await readTime(given, { now, field, edge, checkout });
    const episode = commit === undefined ? undefined : records.commit(checkout.repoId, commit);
    return { time: episode?.time ?? at, position: episode?.position };
  };
  const [first, last] = [await read(from, 'from', 'start'), await read(to, 'to', 'end')];
  const since = first?.time ?? Number.MIN_SAFE_INTEGER;
  const until = last?.time ?? Number.MAX_SAFE_INTEGER;
  if (since <= until) {
    return { since, until, firstPosition: first?.position, lastPosition: last?.position };
  }
  const fix = 'Give the earlier time as "from".';
  throw new CairnError('invalid_params', '"from" is later than "to".', fix, { field: 'from' });
}
