import { CairnError } from '../../platform/errors';
import type { AgentDescription } from '../description';
import { antigravity } from './antigravity';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { devin } from './devin';
import { gemini } from './gemini';
import { opencode } from './opencode';

export const AGENTS = [claude, codex, cursor, copilot, gemini, antigravity, opencode, devin];

export function agentNamed(name: string): AgentDescription {
  const agent = AGENTS.find(({ id }) => id === name.toLowerCase());
  if (agent) return agent;
  const fix = `The agents are: ${AGENTS.map(({ id }) => id).join(', ')}.`;
  throw new CairnError('invalid_params', `Cairn does not know the agent "${name}".`, fix);
}
