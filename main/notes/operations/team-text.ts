import { clipped, counted, oneLine, withMore } from '../../platform/wording';
import { staleMark } from '../anchors/text';
import type { Find, Recalled } from '../answers/team-recall';
import { findingLine } from '../sources/team/lint';
import type { SurveyedEntry } from '../sources/team/survey';
import type { Landed } from '../sources/team/writing/land';
import type { Remembered } from '../sources/team/writing/remember';
import type { PruneReport } from './team';

const BODY_LENGTH = 700;

export function rememberedText(result: Remembered & Landed): string {
  const passages = result.doc_passages.map(
    ({ file_path, line, text }) => `${file_path}:${line} ${text}`,
  );
  const { action, path, preview } = result;
  return [
    ...(preview
      ? ['Nothing was saved. The commit would be:', preview.message.trimEnd()]
      : [`${action === 'created' ? 'Added' : 'Updated'} ${path}. ${commitWords(result)}`]),
    ...(preview?.files.map((file) => `${file.path}\n${file.diff.trimEnd()}`) ?? []),
    ...result.warnings,
    ...headed('These passages seem to state it already, so the entry may not be needed', passages),
  ].join('\n');
}

export function recalledText({ results, total, suggestion, warnings }: Recalled): string {
  const isEmpty = results.every(({ rung }) => rung === 4);
  const finds = results.map((find) => `[rung ${find.rung}] ${findText(find)}`);
  return [
    ...(isEmpty ? ['Nothing in team memory, git history or the brain matches.'] : []),
    ...withMore(finds, total, ' (raise limit)'),
    ...(suggestion ? [suggestion] : []),
    ...warnings,
  ].join('\n');
}

export function prunedText(report: PruneReport): string {
  const { applied, lines, budget, findings, old, changed, near_duplicates } = report;
  const described = (entry: SurveyedEntry): string =>
    `${entry.path} (${entry.date}): ${entry.description}${staleMark(entry.anchors)}`;
  const lists = [
    ...headed('Lint', findings.map(findingLine)),
    ...headed('Older than six months', old.map(described)),
    ...headed('Their code has changed', changed.map(described)),
    ...headed(
      'Nearly the same',
      near_duplicates.map(({ paths }) => paths.join(' and ')),
    ),
  ];
  return [
    ...(applied.length > 0
      ? [`Applied ${counted(applied.length, 'decision')}. ${commitWords(report)}`]
      : []),
    `The index has ${lines} of ${counted(budget, 'line')}.`,
    ...report.warnings,
    ...lists,
    lists.length > 0
      ? 'Check each, then call again with your decisions.'
      : 'Nothing needs pruning.',
  ].join('\n');
}

function findText(find: Find): string {
  switch (find.rung) {
    case 3: {
      const { repo, commit, date, subject, symbol, body } = find;
      const place = repo === '.' ? '' : `${repo} `;
      const change = symbol ? ` (adds or removes ${symbol})` : '';
      return `${place}${commit.slice(0, 10)} ${date} ${subject}${change}${body && `\n  ${body}`}`;
    }
    case 4:
      return `To search the forge, run: ${find.command}`;
    case 5:
      return `${find.id}: ${find.summary}`;
    default: {
      const { path, date = 'undated', description, anchors, body } = find;
      return `${path} (${date}): ${description}${staleMark(anchors)}\n  ${clipped(oneLine(body), BODY_LENGTH)}`;
    }
  }
}

function commitWords({ commit }: Landed): string {
  return commit ? `Committed as ${commit.slice(0, 10)}.` : 'No commit was made.';
}

function headed(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${heading}:`, ...lines] : [];
}
