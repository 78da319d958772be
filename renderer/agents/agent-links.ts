import { hrefOf } from '../shell/route';

/** Without a repository, it opens in the one that was last shown. */
export function agentHref(agent: string, repo?: string | null): string {
  return hrefOf('fleet', { repo: repo ?? undefined, agent });
}
