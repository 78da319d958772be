import { routeOf } from './route';

/** Follows the browser's own history, so plain links and every back button work. */
class Router {
  route = $state.raw(routeOf(location.hash));
  private position = $state(0);
  private furthest = $state(0);

  constructor() {
    this.position = this.furthest = history.state?.position ?? 0;
    this.markEntry();
    addEventListener('popstate', () => this.follow());
  }

  get canGoBack(): boolean {
    return this.position > 0;
  }

  get canGoForward(): boolean {
    return this.position < this.furthest;
  }

  go(href: string): void {
    if (href !== location.hash) location.hash = href;
  }

  replace(href: string): void {
    history.replaceState(history.state, '', href);
    this.route = routeOf(href);
  }

  back(): void {
    if (this.canGoBack) history.back();
  }

  forward(): void {
    if (this.canGoForward) history.forward();
  }

  private follow(): void {
    const known: number | undefined = history.state?.position;
    this.position = known ?? this.position + 1;
    // A new entry drops those that lay ahead of it.
    this.furthest = known === undefined ? this.position : Math.max(this.furthest, known);
    this.markEntry();
    this.route = routeOf(location.hash);
  }

  private markEntry(): void {
    history.replaceState({ position: this.position }, '');
  }
}

export const router = new Router();
