import { router } from '../shell/router.svelte';
import { useEngineStatus, type EngineStatus } from './engine-status.svelte';

export interface Scope {
  repo: string;
  repositories: string[];
  /** The repository that the address names, if it is not indexed. */
  unknown?: string;
}

const LAST_CHOSEN = 'repository';

/**
 * The repository that a view is about: the one in the address, else the last that any view showed,
 * else the first. `others` are further choices that only this view has.
 */
export function useScope(others: string[] = []): { readonly current: Scope | undefined } {
  const status = useEngineStatus();
  const repositories = $derived([...status.repositoryIds, ...others]);
  const asked = $derived(repositoryInAddress(status));
  const repo = $derived(
    [asked, localStorage.getItem(LAST_CHOSEN), repositories[0]].find(
      (id) => id && repositories.includes(id),
    ),
  );
  return {
    get current() {
      const unknown = status.query.data && asked !== repo ? asked : undefined;
      return repo ? { repo, repositories, unknown } : undefined;
    },
  };
}

/** Call once: each address that names a repository makes it the one that other views open on. */
export function rememberScope(status: EngineStatus): void {
  $effect(() => {
    const repo = repositoryInAddress(status);
    if (repo && status.repositoryIds.includes(repo)) {
      localStorage.setItem(LAST_CHOSEN, repo);
    }
  });
}

/** The folder of a worktree stands for its repository. */
function repositoryInAddress(status: EngineStatus): string | undefined {
  const { repo } = router.route.params;
  return repo && (status.checkout(repo)?.repository.repo_id ?? repo);
}
