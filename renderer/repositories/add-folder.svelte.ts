import { engine } from '../engine/engine.svelte';
import { Failure } from '../engine/failure';

/** One attempt to add a folder, however it was chosen: picked, dropped or typed. */
export class AddFolder {
  path = $state('');
  failure = $state.raw<Failure>();
  busy = $state(false);

  constructor(private readonly onAdded: () => void = () => undefined) {}

  /** `confirm` answers the question that a home folder or a disk's root raises. */
  async submit(confirm = false): Promise<void> {
    this.busy = true;
    try {
      await engine.invoke('index_directory', { path: unquoted(this.path), confirm });
      this.reset();
      this.onAdded();
    } catch (thrown) {
      this.failure = Failure.from(thrown);
    } finally {
      this.busy = false;
    }
  }

  async choose(path: string | undefined): Promise<void> {
    if (!path) return;
    this.path = path;
    await this.submit();
  }

  reset(): void {
    this.path = '';
    this.failure = undefined;
  }
}

/** File managers and terminals copy a path with quotes or a newline around it. */
function unquoted(path: string): string {
  return path.trim().replace(/^(["'])(.*)\1$/, '$2');
}
