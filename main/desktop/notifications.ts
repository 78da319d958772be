import { Notification } from 'electron';
import type { Platform } from '../platform/platform';
import { assetPath } from '../platform/installation';
import { clipped, counted } from '../platform/wording';

/** A pull can make a hundred memories stale at once. They share one notification. */
const GATHER_MS = 400;

/** Raises a notification for each new Inbox item, until the returned function is called. */
export function notifyOfInboxItems(
  { events, clock, inbox, settings }: Platform,
  openWindow: (route: string) => void,
): () => void {
  let arrived: number[] = [];
  let cancel = (): void => {};
  // A notification that nothing refers to is collected, and its click is then lost.
  let latest: Notification | undefined;

  function notify(): void {
    const items = inbox.list('open').filter(({ item_id }) => arrived.includes(item_id));
    arrived = [];
    const [first] = items;
    if (!first || !settings.current.notifications || !Notification.isSupported()) return;
    latest?.close();
    latest = new Notification({
      title: items.length === 1 ? first.label : `${counted(items.length, 'item')} need you`,
      body: asPlainText(clipped(first.title, 200)),
      icon: assetPath('icon.png'),
      silent: !first.blocking,
    });
    latest.on('click', () => openWindow(`#/inbox?item=${first.item_id}`));
    latest.show();
  }

  const unsubscribe = events.on('inbox_changed', ({ change, item_id }) => {
    if (change !== 'posted') return;
    if (arrived.length === 0) cancel = clock.after(GATHER_MS, notify);
    arrived.push(item_id);
  });
  return () => {
    unsubscribe();
    cancel();
  };
}

/** Linux desktops read a notification's body as markup. */
function asPlainText(text: string): string {
  if (process.platform !== 'linux') return text;
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
