import { counted } from '../../platform/wording';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { idiomsIn, styleCounts } from '../analysis/style/counts';
import { departuresOf, usesIn, type Departure, type IdiomUse } from '../analysis/style/norms';
import { checkoutInput } from '../checkout';
import { currentFile } from '../graph/naming/current';
import { pathInput } from '../graph/naming/lookup';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText } from '../graph/text';

export interface StyleFingerprint extends GraphAnswer {
  results: { language: string; files: number; idioms: IdiomUse[] }[];
  total: number;
  file?: { file_path: string; language: string; idioms: IdiomUse[]; departures: Departure[] };
}

export const getStyleFingerprint = defineAnalysisQuery({
  name: 'get_style_fingerprint',
  description:
    "Use before writing code, to match the repository's habits: naming, quotes, arrow or " +
    'declaration and so on, counted. With file_path, also where that file departs from them.',
  effect: 'reads',
  input: { file_path: pathInput.optional(), ...checkoutInput },
  run: (input, services, caller): Promise<StyleFingerprint> =>
    runQuery(input, services, caller, async (query) => {
      const file = input.file_path ? (await currentFile(query, input.file_path)).file : undefined;
      const languages = await services.analyses.current(query.checkout, styleCounts);
      const shown = languages.filter(({ language }) => !file || language === file.language);
      const results = shown.map(({ counts, ...rest }) => ({ ...rest, idioms: usesIn(counts) }));
      if (!file) return { results, total: results.length };

      const own = query.read((graph) => idiomsIn(graph, file));
      const departures = departuresOf(own, shown[0]?.counts ?? {});
      const { path: file_path, language } = file;
      return {
        results,
        total: results.length,
        file: { file_path, language, idioms: usesIn(own), departures },
      };
    }),
  toText(answer) {
    const lines = answer.results.flatMap(({ language, files, idioms }) => [
      `${language} (${counted(files, 'file')}):`,
      ...idioms.map(idiomLine),
    ]);
    if (lines.length === 0) lines.push('There is no source code to count.');
    return answerText(answer, [...lines, ...(answer.file ? departureLines(answer.file) : [])]);
  },
});

function idiomLine({ idiom, counts, norm }: IdiomUse): string {
  const tally = Object.entries(counts).map(([choice, times]) => `${choice} ${times}`);
  return `  ${idiom}: ${norm ?? 'mixed'} (${tally.join(', ')})`;
}

function departureLines({
  file_path,
  departures,
}: NonNullable<StyleFingerprint['file']>): string[] {
  if (departures.length === 0) return [`${file_path} departs from none of these.`];
  return [
    `${file_path} departs from the other files:`,
    ...departures.map(({ idiom, norm, used, count }) => {
      return `  ${idiom}: ${used} ${counted(count, 'time')}, where the norm is ${norm}`;
    }),
  ];
}
