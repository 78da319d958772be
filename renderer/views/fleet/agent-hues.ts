import { HUES } from '../map/layout/arrange';

/** A hue for each agent, the same here and on the Map. They come in the order that they joined. */
export function agentHues(agentIds: readonly string[]): Map<string, number> {
  return new Map(agentIds.map((id, index) => [id, index % HUES]));
}
