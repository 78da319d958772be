import { z } from 'zod';

/** One fleet. It spans the worktrees of its repository. */
export interface Pool {
  repoId: string;
  /** A free label, which need not be a git branch. */
  branch: string;
}

/** The `branch` of agents that name none. */
export const DEFAULT_POOL = '';

/** The argument that fleet operations add to `repo_id`. */
export const poolInput = {
  branch: z.string().trim().max(200).optional().describe('The fleet: any label.'),
};

export const agentInput = {
  agent_id: z
    .string()
    .min(1)
    .max(200)
    .describe('Your name. Leave it out unless an error asks for it.'),
};
