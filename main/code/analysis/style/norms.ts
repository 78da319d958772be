import { byText, sumOf } from '../../../platform/collections';
import type { IdiomCounts } from '../../extraction/facts';

export interface IdiomUse {
  idiom: string;
  counts: Record<string, number>;
  /** The commonest choice, or null where none is common enough to follow. */
  norm: string | null;
  /** Of the commonest choice. */
  share: number;
}

export interface Departure {
  idiom: string;
  /** That of the other files in its language. */
  norm: string;
  used: string;
  count: number;
}

const NORM_SHARE = 0.6;
/** Against a norm this firm, even one exception is a departure. */
const FIRM_SHARE = 0.95;

export function usesIn(idioms: IdiomCounts): IdiomUse[] {
  return Object.entries(idioms)
    .map(([idiom, choices]) => useOf(idiom, choices))
    .sort((a, b) => byText(a.idiom, b.idiom));
}

function useOf(idiom: string, choices: Record<string, number>): IdiomUse {
  const ranked = Object.entries(choices).sort(([a, x], [b, y]) => y - x || byText(a, b));
  const [commonest = '', times = 0] = ranked[0] ?? [];
  const share =
    times /
    Math.max(
      1,
      sumOf(ranked, ([, count]) => count),
    );
  const norm = share >= NORM_SHARE ? commonest : null;
  return { idiom, counts: Object.fromEntries(ranked), norm, share: Number(share.toFixed(2)) };
}

/** The file is taken out of the norm, or a large one would be measured against itself. */
export function departuresOf(own: IdiomCounts, all: IdiomCounts): Departure[] {
  return usesIn(own).flatMap(({ idiom, counts }) => {
    const others = Object.entries(all[idiom] ?? {}).map(([choice, times]) => {
      return [choice, times - (counts[choice] ?? 0)] as const;
    });
    const { norm, share } = useOf(idiom, Object.fromEntries(others));
    if (norm === null) return [];
    return Object.entries(counts)
      .filter(
        ([used, count]) => used !== norm && (share >= FIRM_SHARE || count >= (counts[norm] ?? 0)),
      )
      .map(([used, count]) => ({ idiom, norm, used, count }));
  });
}
