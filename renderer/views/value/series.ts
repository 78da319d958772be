import type { ResultOf } from '../../../main/engine/operations';
import { colourOfHue } from '../../components/appearance';

export type Grouping = 'tool' | 'agent';
export type DayCalls = ResultOf<'get_call_timeline'>['results'][number];

/** More colours than these cannot be told apart, so the rest share one. */
export const COLOURED = 6;

/** For the tool or agent in this place, counting from the busiest. */
export function colourOf(place: number): string {
  return place < COLOURED ? colourOfHue(place) : 'var(--stroke)';
}
