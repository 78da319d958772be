import { max, scaleLog } from 'd3';
import type { Place } from '../scene';
import type { Palette } from './palette';

/** What colour means on the map. Another meaning is one more function of this type. */
export type Colouring = (place: Place, palette: Palette) => { colour: string; weight: number };

export const byCommunity: Colouring = ({ hue }, palette) => ({
  colour: palette.hues[hue]!,
  weight: 1,
});

/** Files, with their symbols, by how many commits changed them. */
export function byChurn(commits: ReadonlyMap<string, number>): Colouring {
  const most = max(commits.values()) ?? 1;
  const heat = scaleLog([1, Math.max(most, 2)], [0, 1]);
  return ({ address }, palette) => {
    const count = commits.get(address.file ?? '');
    if (!count) return { colour: palette.neutral, weight: 0.55 };
    return { colour: palette.churn, weight: 0.4 + 1.7 * heat(count) ** 2 };
  };
}

export interface AgentFiles {
  agent_id: string;
  hue: number;
  files: string[];
}

/** Files, with their symbols, by the agent that has locked them or means to change them. */
export function byAgent(agents: readonly AgentFiles[]): Colouring {
  const hues = new Map<string, number | 'several'>();
  for (const { hue, files } of agents) {
    for (const file of files) hues.set(file, hues.has(file) ? 'several' : hue);
  }
  return ({ address }, palette) => {
    const hue = hues.get(address.file ?? '');
    if (hue === undefined) return { colour: palette.neutral, weight: 0.55 };
    return { colour: hue === 'several' ? palette.danger : palette.hues[hue]!, weight: 1.6 };
  };
}
