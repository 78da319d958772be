import { createHash } from 'node:crypto';
import type { InboxBlock, InboxDetail, InboxItem } from './items';

/** Stands for all that a person would decide on. A link's label may hold a passing status. */
export function versionOf({ key, created_at, title }: InboxItem, detail: InboxDetail): string {
  const contentOf = (block: InboxBlock): unknown =>
    block.type === 'links' ? block.links.map(({ params }) => params) : block;
  const content = [key, created_at, title, detail.blocks.map(contentOf), detail.actions];
  return createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 16);
}
