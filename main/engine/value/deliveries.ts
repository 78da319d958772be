import { symbolWarnedOf } from '../../history';
import type { Notice } from '../../platform/notices';
import { objectsIn } from './baseline';

/** Something that an agent was told. The same key counts once for each agent. */
export interface Delivery {
  kind: 'break' | 'repeat' | 'note';
  key: string;
}

interface BrokenUse {
  symbol_id: string;
  target: string;
  certainty: string;
}

/** What a result tells of. Of its notes, only those count that `text` shows. */
export function deliveriesIn(result: unknown, text: string): Delivery[] {
  const { broken, notices = [] } = (result ?? {}) as { broken?: BrokenUse[]; notices?: Notice[] };
  const notes = objectsIn(result).flatMap(({ id, summary, anchors }): Delivery[] =>
    typeof id === 'string' && summary !== undefined && anchors && text.includes(id)
      ? [{ kind: 'note', key: id }]
      : [],
  );
  return [...breaksIn(Array.isArray(broken) ? broken : []), ...repeatsIn(notices), ...notes];
}

/** What is only possibly broken may be no fault at all. */
export function breaksIn(uses: readonly BrokenUse[]): Delivery[] {
  return uses
    .filter(({ certainty }) => certainty === 'confirmed')
    .map(({ symbol_id, target }) => ({ kind: 'break', key: `${symbol_id} ${target}` }));
}

export function repeatsIn(notices: readonly Notice[]): Delivery[] {
  return notices
    .filter(({ kind }) => kind === 'dead_end')
    .map(({ text }) => ({ kind: 'repeat', key: symbolWarnedOf(text) }));
}
