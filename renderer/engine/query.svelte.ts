import type { CairnEvent } from '../../main/platform/events';
import { connection, engine } from './engine.svelte';
import { Failure, Unreachable } from './failure';
import { oneAtATime } from './one-at-a-time';

const REST_BETWEEN_REFRESHES_MS = 150;

/**
 * An answer from the engine that keeps itself current, for as long as its component lives.
 * It asks again when state that `ask` reads before its first `await` changes, when an event makes
 * it stale, and after a reconnection. The last answer stays on show until the next one comes.
 */
export class Query<Data> {
  data = $state.raw<Data>();
  failure = $state.raw<Failure>();
  /** Whether `data` answers an earlier question than the one now asked. */
  pending = $state(true);

  private latestRequest = 0;

  constructor(
    private readonly ask: () => Promise<Data>,
    isStaleAfter: (event: CairnEvent) => boolean = () => false,
  ) {
    $effect(() => {
      if (connection.generation === 0) return;
      this.pending = true;
      void this.load();
    });
    $effect(() => engine.on((event) => isStaleAfter(event) && this.refresh()));
  }

  readonly refresh = oneAtATime(() => this.load(), REST_BETWEEN_REFRESHES_MS);

  private async load(): Promise<void> {
    const request = ++this.latestRequest;
    try {
      const data = await this.ask();
      if (request !== this.latestRequest) return;
      this.data = data;
      this.failure = undefined;
    } catch (thrown) {
      if (request !== this.latestRequest) return;
      // An error in place of an answer that still holds would take a half-written edit with it.
      if (thrown instanceof Unreachable && !this.pending) return;
      this.failure = Failure.from(thrown);
    }
    this.pending = false;
  }
}
