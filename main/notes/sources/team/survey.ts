import type { CheckoutRef } from '../../../code';
import type { Anchor } from '../../anchors/anchor';
import { lint, type Finding } from './lint';
import type { Entry } from './store/entry';
import { titleFrom } from './store/index-file';
import type { Team } from './team';
import { nearDuplicates } from './writing/same-topic';

export interface SurveyedEntry extends Entry {
  title: string;
  anchors: Anchor[];
  /** Not confirmed for six months. */
  is_old: boolean;
  code_changed: boolean;
}

/** A store's health: all that pruning goes by. */
export interface Survey {
  /** The store's folder. */
  store: string;
  exists: boolean;
  entries: SurveyedEntry[];
  findings: Finding[];
  near_duplicates: { paths: string[]; similarity: number }[];
  /** Of the index. */
  lines: number;
  budget: number;
  warnings: string[];
}

const OLD_AFTER_MONTHS = 6;

export async function survey(team: Team, place: CheckoutRef, now: number): Promise<Survey> {
  const store = team.storeAt(place);
  const snapshot = await team.read(place);
  const { indexBudget, problems } = store.config;
  const cutoff = new Date(now);
  cutoff.setUTCMonth(cutoff.getUTCMonth() - OLD_AFTER_MONTHS);
  const entries = snapshot.entries.map((entry) => {
    const anchors = team.anchorsOf(place, entry);
    return {
      ...entry,
      title: snapshot.lineOf(entry)?.title ?? titleFrom(entry.name),
      anchors,
      is_old: entry.date !== undefined && entry.date < cutoff.toISOString().slice(0, 10),
      code_changed: anchors.some(({ state }) => state !== 'fresh'),
    };
  });
  const exists = snapshot.texts.size + snapshot.strays.length > 0;
  return {
    store: store.folder,
    exists,
    entries,
    findings: exists ? lint(snapshot, indexBudget) : [],
    near_duplicates: nearDuplicates(store, snapshot.entries),
    lines: snapshot.lineCount,
    budget: indexBudget,
    warnings: [...problems, ...snapshot.damage.values()],
  };
}
