import type { CheckoutReport, RepositoryReport } from '../../main/code';
import { engine } from '../engine/engine.svelte';
import { attempt } from '../shell/toasts.svelte';

/** Keeps the choices that the folder was added with. Unless `incremental`, it reads every file. */
export function reindex(
  repository: RepositoryReport,
  { root, watch }: CheckoutReport = repository,
  incremental = false,
): void {
  const { embed, history } = repository;
  const choices = { watch: watch !== 'off', embed, history, confirm: true };
  void attempt(() => engine.invoke('index_directory', { path: root, incremental, ...choices }));
}

export function toggleWatching({ root, watch }: RepositoryReport): void {
  const operation = watch === 'off' ? 'watch_directory' : 'unwatch_directory';
  void attempt(() => engine.invoke(operation, { path: root }));
}

/** A folder may be paused by itself, with all the others, or both. */
export function resumeWatching(checkouts: CheckoutReport[], areAllPaused: boolean): void {
  void attempt(async () => {
    if (areAllPaused) await engine.invoke('resume_watching', {});
    for (const { root } of checkouts) await engine.invoke('watch_directory', { path: root });
  });
}
