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

/** The variables that move an agent's config. */
export const CONFIG_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'COPILOT_HOME',
  'GEMINI_CLI_HOME',
  'XDG_CONFIG_HOME',
];

export function configVariablesIn(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    CONFIG_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])),
  );
}

/** The kind of agent behind an MCP client's name. */
export function agentCalled(name: string | undefined): string | undefined {
  return AGENTS.find(({ clientName }) => clientName.test(name ?? ''))?.id;
}

export function agentNamed(name: string): AgentDescription {
  const agent = AGENTS.find(({ id }) => id === name.toLowerCase());
  if (agent) return agent;
  const fix = `The agents are: ${AGENTS.map(({ id }) => id).join(', ')}.`;
  throw new CairnError('invalid_params', `Cairn does not know the agent "${name}".`, fix);
}
