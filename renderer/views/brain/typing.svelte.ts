import { debounced } from '../../debounced.svelte';

const PAUSE_MS = 100;

/** What a field held when the typing last paused. */
export class Typing {
  settled = $state('');

  constructor(read: () => string) {
    this.settled = read().trim();
    debounced(read, PAUSE_MS, (next) => (this.settled = next.trim()));
  }
}
