import type { Order, Shelves } from '../../../main/notes';
import { engine } from '../../engine/engine.svelte';
import { Query } from '../../engine/query.svelte';
import { changesBrain } from './place';
import { Typing } from './typing.svelte';

const FIRST_CARDS = 60;

/** A brain's lists under one search and order. They grow as they are scrolled. */
export class Browser {
  readonly search = new Typing();
  order = $state<Order>('newest');
  readonly asked = $derived(this.search.settled);
  /** With another of these, the lists start again from the top. */
  readonly question = $derived(`${this.order} ${this.asked}`);
  readonly query: Query<Shelves>;

  private grown = $state.raw({ question: '', limit: 0 });
  private readonly limit = $derived(
    this.grown.question === this.question ? this.grown.limit : FIRST_CARDS,
  );

  constructor(repo: () => string) {
    this.query = new Query(
      () => {
        const { asked: query, order, limit } = this;
        return engine.invoke('browse_brain', { repo_id: repo(), query, order, limit });
      },
      (event) => changesBrain(event, repo()),
    );
  }

  /** Call when the end of a list of that many cards is in sight. */
  showMoreThan(count: number): void {
    if (count === this.limit) this.grown = { question: this.question, limit: count * 3 };
  }
}
