import { byText, groupBy, sumOf, Tally } from '../../../../platform/collections';
import { nameOf } from '../../../../platform/paths';
import { counted, series } from '../../../../platform/wording';
import type { Part } from '../layout';
import { linesOf } from '../parts';
import type { Survey } from '../survey';
import { code, section, sentences, type Chapter } from './writing';

const PARTS_SHOWN = 24;
/** Shared among the parts by their size. */
const ENTRIES_SHOWN = 60;

export function structure({ name, layout, files }: Survey): Chapter {
  const languages = layout.languages.map(([language, count]) => `${language} ${count}`);
  const total = sumOf(layout.languages, ([, count]) => count);
  const largestFirst = layout.parts.toSorted((a, b) => b.lines - a.lines);
  const shown = largestFirst.slice(0, PARTS_SHOWN).sort((a, b) => byText(a.path, b.path));
  const lines = linesOf(layout.parts) || 1;
  const parts = [...shown, ...largestFirst.slice(PARTS_SHOWN)].map((part) =>
    partLine(part, part.lines / lines),
  );
  return {
    summary:
      total === 0
        ? `${name} has no code in a language that Cairn reads.`
        : `${name} has ${counted(total, 'file')} of code (${series(languages, 4)}), ` +
          `of which ${counted(layout.testPaths.length, 'is a test', 'are tests')}.`,
    sections: [
      ...section('Top level', topLevel(files.paths), 16),
      ...section('Source', parts, PARTS_SHOWN),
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
  return common.length > 0 && paths.length > 1
    ? `, mostly ${common.map(([ending]) => ending).join(', ')}`
    : '';
}

function partLine({ path, files, lines, summary, entries }: Part, share: number): string {
  const size = [...(files > 1 ? [counted(files, 'file')] : []), counted(lines, 'line')].join(', ');
  const holds =
    files > 1 && `Holds ${series(entries, Math.max(3, Math.round(share * ENTRIES_SHOWN)))}`;
  return `${code(path)} (${size}) ${sentences(summary, entries.length > 0 && holds)}`.trimEnd();
}
