import type { Report } from '../../../main/notes';
import { capitalised } from '../../wording';

export interface ChangeGroup {
  title: string;
  rows: { text: string; note?: string; id?: string }[];
}

/** The steps of a consolidation that have anything in them. */
export function changesIn(report: Report): ChangeGroup[] {
  const { archived, promoted, flagged, merged, review, synonyms } = report;
  const expansions = (some: typeof synonyms.added, note: string) =>
    some.map(({ original, expansion }) => ({ text: `${original} → ${expansion}`, note }));
  const groups: Record<string, ChangeGroup['rows']> = {
    Archive: archived.map(({ id, summary, reason }) => {
      return { id, text: summary || id, note: capitalised(reason) };
    }),
    Promote: promoted.map(({ id, summary, to }) => ({ id, text: summary || id, note: `To ${to}` })),
    Merge: merged.map(({ kept, summary }) => {
      return { id: kept, text: summary || kept, note: 'Replaces its duplicate' };
    }),
    'Ask in the Inbox': review.map(({ pair, summaries }) => {
      return { id: pair[0], text: summaries[0], note: 'Is like another' };
    }),
    'Suggest for the wiki': flagged.map(({ id, summary }) => ({ id, text: summary || id })),
    Synonyms: [...expansions(synonyms.added, 'Added'), ...expansions(synonyms.removed, 'Dropped')],
  };
  return Object.entries(groups)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) => ({ title, rows }));
}
