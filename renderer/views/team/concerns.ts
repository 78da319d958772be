import type { Decision, Survey, SurveyedEntry } from '../../../main/notes';
import type { Row } from '../../components/appearance';
import { capitalised, dotted } from '../../wording';

export const DECIDED: Record<Decision['action'], string> = {
  refresh: 'Still true',
  merge: 'To merge',
  delete: 'To delete',
};

export function rowOf(entry: SurveyedEntry, survey: Survey, decision?: Decision): Row {
  const marks = decision ? [DECIDED[decision.action]] : concernsOf(entry, survey);
  return {
    title: entry.description,
    about: dotted(capitalised(entry.type), ...marks),
    time: Date.parse(entry.date ?? '') ? entry.date : undefined,
    tone: decision ? 'accent' : marks.length > 0 ? 'warning' : undefined,
  };
}

/** Why an entry needs a look, the most pressing first. */
export function concernsOf(entry: SurveyedEntry, survey: Survey): string[] {
  const concerns = [
    survey.findings.some(({ path }) => path === entry.path) && 'Lint',
    entry.code_changed && 'Code changed',
    twinsOf(entry, survey).length > 0 && 'Near duplicate',
    entry.is_old && 'Over six months',
  ];
  return concerns.filter((concern) => concern !== false);
}

export function twinsOf(
  entry: SurveyedEntry,
  { entries, near_duplicates }: Survey,
): SurveyedEntry[] {
  const paths = near_duplicates.flatMap(({ paths }) => (paths.includes(entry.path) ? paths : []));
  return entries.filter(({ path }) => path !== entry.path && paths.includes(path));
}

/** An entry's paragraphs, each with the label that begins it in bold, such as "Why". */
export function paragraphsOf(body: string): { label?: string; text: string }[] {
  return body.split(/\n\s*\n|\n(?=\*\*)/).map((paragraph) => {
    const [, label, text = paragraph] =
      /^\*\*([^*\n]{1,40}?):?\*\*:?\s*([^]*)$/.exec(paragraph) ?? [];
    return { label, text };
  });
}
