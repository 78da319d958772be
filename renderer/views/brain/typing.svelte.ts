const PAUSE_MS = 100;

/** A field's text, and what it held when the typing last paused. */
export class Typing {
  text = $state('');
  settled = $state('');

  constructor(initial = '') {
    this.text = this.settled = initial;
    $effect(() => {
      const next = this.text.trim();
      const timer = setTimeout(() => (this.settled = next), PAUSE_MS);
      return () => clearTimeout(timer);
    });
  }
}
