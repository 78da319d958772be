import type { Checkout } from '../../code';
import { fairCounts } from '../../platform/budget';
import type { Caller } from '../../platform/registry/operation';
import { CHARACTERS_PER_TOKEN } from '../../platform/wording';

/** What is known of a prompt when its context is gathered. */
export interface ContextRequest {
  prompt: string;
  /** Undefined when no repository is indexed, or none can be chosen. */
  checkout: Checkout | undefined;
  agentId: string | undefined;
  sessionId: string | undefined;
  caller: Caller;
  /** Only for a hook: the keys of what its session has been told. */
  shown?: ReadonlySet<string>;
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

/** Cuts the sections to one budget, in which each keeps its best entries. */
export function withinTokens<Sections extends Record<string, ContextSection>>(
  sections: Sections,
  budgetTokens: number,
): Sections {
  const sizes = Object.values(sections).map(lineSizesOf);
  const counts = fairCounts(sizes, budgetTokens * CHARACTERS_PER_TOKEN);
  const fields = Object.entries(sections).map(([field, section], index) => [
    field,
    { ...section, entries: section.entries.slice(0, counts[index]) },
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

/** With their line ends. The first line brings the heading with it. */
function lineSizesOf(section: ContextSection): number[] {
  return section.entries.map((entry, index) => {
    const heading = index === 0 ? `${section.heading}:\n` : '';
    return `${heading}${section.line(entry)}\n`.length;
  });
}
