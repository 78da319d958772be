import { CairnError } from '../../../../platform/errors';
import { clipped, oneLine } from '../../../../platform/wording';
import type { Entry } from '../store/entry';
import { gistOf } from '../store/entry-note';
import type { Draft } from './draft';
import { refuseUnshareable } from './gates';
import { requireEntry } from './remember';

export const PRUNE_ACTIONS = ['refresh', 'delete', 'merge'] as const;

export interface Decision {
  /** An entry's name or path. */
  name: string;
  action: (typeof PRUNE_ACTIONS)[number];
  /** The entry that a merge keeps. */
  into?: string;
  /** These replace the text of the entry that remains. */
  description?: string;
  body?: string;
}

export interface Applied {
  action: Decision['action'];
  path: string;
  into?: string;
}

/** Adds a decision to a draft. It sees the store as the decisions before it have left it. */
export function decide(draft: Draft, decision: Decision): Applied {
  const { name, action, into, description, body } = decision;
  const store = draft.after;
  if (
    action === 'delete' &&
    !store.entry(name) &&
    store.index.some(({ target }) => target === name)
  ) {
    draft.remove(name);
    return { action, path: name };
  }
  const entry = requireEntry(store, name);
  refuseUnshareable([description, body].join('\n'));
  const revise = (former: Entry, usualBody: string): void => {
    const revised = { ...former, body: body ?? usualBody };
    // A description and a title sum up the old fact, and would go on telling it.
    const isNewFact = action === 'refresh' && gistOf(revised) !== gistOf(former);
    revised.description = oneLine(
      description ?? (isNewFact ? summaryOf(revised.body) : former.description),
    );
    draft.put(revised, { former, title: isNewFact ? titleOf(revised) : undefined });
  };

  if (action === 'refresh') {
    if (description ?? body) revise(entry, entry.body);
    else draft.redate(entry);
    return { action, path: entry.path };
  }
  const kept = action === 'merge' ? requireEntry(store, into ?? name) : undefined;
  if (kept === entry) {
    const fix = 'Give "into" as the other entry, which is kept.';
    throw new CairnError('invalid_params', `${entry.path} needs an entry to merge into.`, fix);
  }
  if (kept)
    revise(kept, kept.body.includes(entry.body) ? kept.body : `${kept.body}\n\n${entry.body}`);
  draft.remove(entry.path);
  if (!draft.after.entry(entry.name)) draft.relink(entry.name, kept?.name);
  return { action, path: entry.path, into: kept?.path };
}

/** The first sentence. */
function summaryOf(body: string): string {
  const paragraph = oneLine(body.trim().split(/\n\s*\n/, 1)[0] ?? '').replace(/^#+ /, '');
  const [first] = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(paragraph);
  return clipped(first?.segment.trim() ?? '', 200);
}

function titleOf({ description }: Entry): string {
  return clipped(
    description
      .split(' ', 5)
      .join(' ')
      .replace(/[`.,:;]/g, ''),
    60,
  );
}
