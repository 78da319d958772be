import { debounced } from '../../debounced.svelte';

const PAUSE_MS = 100;

/** A field's text, and what it held when the typing last paused. */
export class Typing {
  text = $state('');
  settled = $state('');

  constructor(initial = '') {
    this.text = this.settled = initial;
    debounced(
      () => this.text.trim(),
      PAUSE_MS,
      (next) => (this.settled = next),
    );
  }
}
