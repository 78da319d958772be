import { byText, sumOf } from '../../platform/collections';
import { counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { currentFile } from '../graph/naming/current';
import { pathInput } from '../graph/naming/lookup';
import { runQuery } from '../graph/reading/query';
import type { GraphAnswer } from '../graph/results';
import { answerText } from '../graph/text';
import type { IdiomCounts } from '../measures/idioms';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { idiomsIn, styleCounts } from '../analysis/style/counts';

export interface IdiomUse {
  idiom: string;
  counts: Record<string, number>;
  /** The commonest choice, or null where none is common enough to follow. */
  norm: string | null;
  /** Of the commonest choice. */
  share: number;
}

export interface Departure {
  idiom: string;
  /** That of the other files in its language. */
  norm: string;
  used: string;
  count: number;
}

export interface StyleFingerprint extends GraphAnswer {
  results: { language: string; files: number; idioms: IdiomUse[] }[];
  total: number;
  file?: { file_path: string; language: string; idioms: IdiomUse[]; departures: Departure[] };
}

const NORM_SHARE = 0.6;
/** Against a norm this firm, even one exception is a departure. */
const FIRM_SHARE = 0.95;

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

export function usesIn(idioms: IdiomCounts): IdiomUse[] {
  return Object.entries(idioms)
    .map(([idiom, choices]) => useOf(idiom, choices))
    .sort((a, b) => byText(a.idiom, b.idiom));
}

function useOf(idiom: string, choices: Record<string, number>): IdiomUse {
  const ranked = Object.entries(choices).sort(([a, x], [b, y]) => y - x || byText(a, b));
  const [commonest = '', times = 0] = ranked[0] ?? [];
  const share =
    times /
    Math.max(
      1,
      sumOf(ranked, ([, count]) => count),
    );
  const norm = share >= NORM_SHARE ? commonest : null;
  return { idiom, counts: Object.fromEntries(ranked), norm, share: Number(share.toFixed(2)) };
}

/** The file is taken out of the norm, or a large one would be measured against itself. */
function departuresOf(own: IdiomCounts, all: IdiomCounts): Departure[] {
  return usesIn(own).flatMap(({ idiom, counts }) => {
    const others = Object.entries(all[idiom] ?? {}).map(([choice, times]) => {
      return [choice, times - (counts[choice] ?? 0)] as const;
    });
    const { norm, share } = useOf(idiom, Object.fromEntries(others));
    if (norm === null) return [];
    return Object.entries(counts)
      .filter(
        ([used, count]) => used !== norm && (share >= FIRM_SHARE || count >= (counts[norm] ?? 0)),
      )
      .map(([used, count]) => ({ idiom, norm, used, count }));
  });
}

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
