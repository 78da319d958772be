import { sumOf, Tally } from '../../../code/architecture/analyses/tally';
import { nameOf } from '../../../code/files/paths';
import { byText, groupBy } from '../../../code/graph/reading/graph';
import { counted } from '../../../platform/wording';
import type { Part } from '../layout';
import type { Survey } from '../survey';
import { code, section, sentences, series, type Chapter } from './writing';

export function structure({ name, layout, files }: Survey): Chapter {
  const languages = layout.languages.map(([language, count]) => `${language} ${count}`);
  const total = sumOf(layout.languages, ([, count]) => count);
  const largestFirst = layout.parts.toSorted((a, b) => b.lines - a.lines);
  const shown = largestFirst.slice(0, 32).sort((a, b) => byText(a.path, b.path));
  return {
    summary:
      total === 0
        ? `${name} has no code in a language that Cairn reads.`
        : `${name} has ${counted(total, 'file')} of code (${series(languages, 4)}), ` +
          `${layout.testPaths.length || 'none'} of them tests.`,
    sections: [
      ...section('Top level', topLevel(files.paths), 16),
      ...section('Source', [...shown, ...largestFirst.slice(32)].map(partLine), 32),
    ],
  };
}

function topLevel(paths: readonly string[]): string[] {
  const folders = groupBy(paths, (path) => path.slice(0, path.indexOf('/') + 1));
  const loose = folders.get('')?.filter((path) => !path.startsWith('.')) ?? [];
  const lines = [...folders]
    .filter(([folder]) => folder !== '')
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([folder, own]) => `${code(folder)}: ${counted(own.length, 'file')}${kindsOf(own)}`);
  return loose.length > 0 ? [series(loose.map(code), 14), ...lines] : lines;
}

function kindsOf(paths: readonly string[]): string {
  const endings = new Tally<string>();
  for (const path of paths) endings.add(/.(\.\w+)$/.exec(nameOf(path))?.[1] ?? '');
  const common = endings.ranked().filter(([ending, count]) => ending && count * 5 >= paths.length);
  return common.length > 0 ? `, mostly ${common.map(([ending]) => ending).join(', ')}` : '';
}

function partLine({ path, files, lines, summary, offers }: Part): string {
  const size = [...(files > 1 ? [counted(files, 'file')] : []), counted(lines, 'line')].join(', ');
  const defines = offers.length > 0 && `Defines ${offers.join(', ')}`;
  return `${code(path)} (${size}) ${sentences(summary, defines)}`.trimEnd();
}
