import type { ResultOf } from '../../../main/engine/operations';
import type { Usage } from '../../../main/engine/value/store';
import { colourOfAgent } from '../../agents/agent-hues';
import { colourOfHue } from '../../components/appearance';

export type Grouping = 'tool' | 'agent';
export type DayCalls = ResultOf<'get_call_timeline'>['results'][number];

/** More colours than these cannot be told apart, so the rest share one. */
export const COLOURED = 6;

/** For the tool or agent in this place of `usage`, which has the busiest first. */
export function colourOf(usage: Usage[], grouping: Grouping, place: number): string {
  const name = usage[place]?.name;
  if (!name || place >= COLOURED) return 'var(--stroke)';
  return grouping === 'agent' ? colourOfAgent(name) : colourOfHue(place);
}
