import type { RepositoryReport } from '../../main/code';
import { engine } from '../engine/engine.svelte';
import { attempt } from '../shell/toasts.svelte';

/** Reads every file again, and keeps the choices that the folder was added with. */
export function reindex({ root, watch, embed, history }: RepositoryReport): void {
  const choices = { watch: watch !== 'off', embed, history, confirm: true };
  void attempt(() =>
    engine.invoke('index_directory', { path: root, incremental: false, ...choices }),
  );
}

export function toggleWatching({ root, watch }: RepositoryReport): void {
  const operation = watch === 'off' ? 'watch_directory' : 'unwatch_directory';
  void attempt(() => engine.invoke(operation, { path: root }));
}
