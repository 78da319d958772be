import type { InboxEntry } from '../../../main/platform/inbox/items';

/** Tells an item from all others. Its id alone is given again after a backup is restored. */
export function identityOf({ item_id, key, created_at }: InboxEntry): string {
  return `${item_id} ${key} ${created_at}`;
}
