import type { Checkout } from '../code/checkout';
import type { Caller } from '../platform/operations/operation';
import { CHARACTERS_PER_TOKEN } from '../platform/wording';

/** What is known of a prompt when its context is gathered. */
export interface ContextRequest {
  prompt: string;
  /** Undefined when no repository is indexed, or none can be chosen. */
  checkout: Checkout | undefined;
  agentId: string | undefined;
  sessionId: string | undefined;
  caller: Caller;
}

/** One feature's part of a prompt's context, under its own heading. */
export interface ContextSection<Entry = unknown> {
  heading: string;
  /** Best first, and none when nothing is relevant. */
  entries: Entry[];
  /** A pointer, never a whole document. */
  line(entry: Entry): string;
  /** Tells entries apart, so that a hook shows each only once in a session. */
  key(entry: Entry): string;
}

/**
 * Cuts the sections to one budget. They take turns, so that each keeps its best entries, and one
 * long section cannot crowd out the others.
 */
export function withinTokens<Sections extends Record<string, ContextSection>>(
  sections: Sections,
  budgetTokens: number,
): Sections {
  let room = budgetTokens * CHARACTERS_PER_TOKEN;
  const cut = Object.entries(sections).map(([field, section]) => ({ field, section, kept: 0 }));
  let taking = cut;
  while (taking.length > 0) {
    taking = taking.filter((each) => {
      const { section, kept } = each;
      if (kept === section.entries.length) return false;
      const heading = kept === 0 ? section.heading.length + 2 : 0;
      const size = heading + section.line(section.entries[kept]).length + 1;
      if (size > room) return false;
      room -= size;
      each.kept += 1;
      return true;
    });
  }
  const fields = cut.map(({ field, section, kept }) => [
    field,
    { ...section, entries: section.entries.slice(0, kept) },
  ]);
  return Object.fromEntries(fields) as Sections;
}

export function contextLines(sections: Record<string, ContextSection>): string[] {
  return Object.values(sections).flatMap((section) =>
    section.entries.length === 0
      ? []
      : [`${section.heading}:`, ...section.entries.map((entry) => section.line(entry))],
  );
}
