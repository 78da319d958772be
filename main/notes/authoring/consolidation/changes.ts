import type { Fields } from '../../../platform/front-matter';
import type { Difference } from '../../likeness/judge';
import type { Tier } from '../../note';

/** A document as a plan saw it. A change is dropped if the file has been edited since. */
export interface Seen {
  path: string;
  version: string;
}

export interface Archival extends Seen {
  reason: 'expired';
  /** The archived file, once there is one. */
  file?: string;
}

/** `before` lacks the keys that the file lacked. */
export interface FieldEdit {
  before: Fields;
  after: Fields;
}

export interface Promotion extends Seen, FieldEdit {
  from: Tier;
  to: Tier;
}

export interface Merge extends Seen {
  kept: Seen;
  file?: string;
}

export interface Review {
  first: string;
  second: string;
  /** Of both texts. When either changes, the pair is a new question. */
  texts: string;
  reason: Difference;
}

export interface Expansion {
  original: string;
  expansion: string;
}

/** What a run would do, or did, to one brain. It holds no text of any memory. */
export interface Changes {
  archived: Archival[];
  promoted: Promotion[];
  flagged: Seen[];
  merged: Merge[];
  review: Review[];
  added: Expansion[];
  removed: Expansion[];
}

export function noChanges(): Changes {
  return {
    archived: [],
    promoted: [],
    flagged: [],
    merged: [],
    review: [],
    added: [],
    removed: [],
  };
}

export function isEmpty(changes: Changes): boolean {
  return Object.values(changes).every((list: unknown[]) => list.length === 0);
}

export function seen({ path, version }: Seen): Seen {
  return { path, version };
}

/** What the changes are about, by which the daily run keeps off what a person has undone. */
export function subjectsOf(changes: Changes): string[] {
  const { archived, promoted, merged, added, removed } = changes;
  return [
    ...[...archived, ...promoted, ...merged].map(({ path }) => path),
    ...[...added, ...removed].map(subjectOf),
  ];
}

export function subjectOf({ original, expansion }: Expansion): string {
  return `${original}\n${expansion}`;
}
