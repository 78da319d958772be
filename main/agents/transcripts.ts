import { thisMachine } from './connect';
import { agentNamed, AGENTS } from './supported';

/** Where one kind of agent keeps its transcripts on this machine, or where all do. */
export function transcriptPlaces(
  name: string | undefined,
): { agent: string; path: string; names: RegExp; depth: number }[] {
  return (name ? [agentNamed(name)] : AGENTS).flatMap((agent) => {
    const found = agent.transcripts?.(thisMachine());
    return found?.paths.map((path) => ({ ...found, agent: agent.id, path })) ?? [];
  });
}
