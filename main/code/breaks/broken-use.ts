import type { SymbolFact } from '../extraction/facts';
import type { HttpSite } from '../extraction/http-sites';
import type { Certainty } from '../model';

export type BreakCause =
  'removed' | 'renamed' | 'moved' | 'signature' | 'import' | 'override' | 'route' | 'mention';

/** A use that a change has left without a target that fits. Outside programs rely on these names. */
export interface BrokenUse {
  file_path: string;
  line: number;
  /** The symbol that holds the use. */
  symbol_id: string;
  /** The id of what it used, or the name that it asks for if that never existed. */
  target: string;
  cause: BreakCause;
  certainty: Certainty;
  /** The new name, id or signature. Null where there is none. */
  now: string | null;
  message: string;
}

export interface Finding extends BrokenUse {
  /** The changed files that it follows from. */
  causes: string[];
}

/** What has become of a definition. */
export interface Fate {
  cause: 'removed' | 'renamed' | 'moved' | 'signature';
  now: string | null;
}

/** A symbol whose name nothing defines any more. */
export interface LostName extends Fate {
  path: string;
  symbol: SymbolFact;
}

/** What comparing two states of a checkout gives. */
export interface Breaks {
  findings: Finding[];
  /** Changed files that do not parse. Nothing is concluded from them. */
  unchecked: string[];
  /** The causes of what was left unsaid because of those. */
  pending: string[];
  lostNames: LostName[];
  /** The earlier HTTP sites of the files in which they differ. */
  formerSites: [path: string, sites: HttpSite<string>[]][];
}

export interface StepBreaks extends Breaks {
  step: number;
}

/** One file on the two sides of a change. It has no text on a side where it is absent. */
export interface FileTexts {
  path: string;
  before?: string;
  after?: string;
  /** A side that exists could not be read. */
  isUnread?: boolean;
}

export function fateText(name: string, { cause, now }: Fate): string {
  if (cause === 'removed') return `${name} was removed`;
  if (cause === 'signature') return `${name} is now ${now}`;
  return `${name} was ${cause} to ${now}`;
}
