/** What follows from a session's saves, in its own checkout and on merging. */
import type { Checkout } from '../../code';
import { leftBroken, newlyBroken, PROMPT_WAIT_MS, stillBroken } from './broken-uses';
import type { Fact, Hook } from './hook';
import { mergeNews } from './merge-forecast';

export async function afterSaves(hook: Hook, checkouts: readonly Checkout[]): Promise<Fact[]> {
  const distinct = [...new Map(checkouts.map((checkout) => [checkout.root, checkout])).values()];
  return (await Promise.all([newlyBroken(hook, distinct), mergeNews(hook, distinct)])).flat();
}

export async function withNextPrompt(hook: Hook): Promise<Fact[]> {
  const hurried = { ...hook, wait_ms: hook.wait_ms && Math.min(hook.wait_ms, 2 * PROMPT_WAIT_MS) };
  return (await Promise.all([stillBroken(hook), mergeNews(hurried, ownCheckout(hook))])).flat();
}

/** For the person. */
export async function atTurnEnd(hook: Hook): Promise<Fact[]> {
  return (
    await Promise.all([leftBroken(hook), mergeNews(hook, ownCheckout(hook), 'person')])
  ).flat();
}

function ownCheckout({ checkout, session }: Hook): Checkout[] {
  return checkout && !session.subagentId ? [checkout] : [];
}
