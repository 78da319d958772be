import type { Order, Shelves } from '../../../main/notes';
import { engine } from '../../engine/engine.svelte';
import { Query } from '../../engine/query.svelte';
import { changesBrain } from './place';

const FIRST_CARDS = 60;

/** A brain's lists in one order. They grow as they are scrolled. */
export class Browser {
  order = $state<Order>('newest');
  readonly query: Query<Shelves>;

  private grown = $state.raw<{ order: Order; limit: number }>();
  private readonly limit = $derived(
    this.grown?.order === this.order ? this.grown.limit : FIRST_CARDS,
  );

  constructor(repo: () => string) {
    this.query = new Query(
      () =>
        engine.invoke('browse_brain', { repo_id: repo(), order: this.order, limit: this.limit }),
      (event) => changesBrain(event, repo()),
    );
  }

  /** Call when the end of a list of that many cards is in sight. */
  showMoreThan(count: number): void {
    if (count === this.limit) this.grown = { order: this.order, limit: count * 3 };
  }
}
