import type { RankedProcess } from '../../../../code';
import { groupBy, Tally } from '../../../../platform/collections';
import { nameOf } from '../../../../platform/paths';
import { counted, series } from '../../../../platform/wording';
import type { Landmark, Part } from '../layout';
import { SIDE_FOLDER } from '../manifests';
import type { Survey } from '../survey';
import { code, section, sentences, type Chapter } from './writing';

const ENTRY_HEADINGS: Partial<Record<RankedProcess['kind'], string>> = {
  main: 'Programs',
  endpoint: 'HTTP routes',
  command: 'Commands',
  handler: 'Handlers',
  script: 'Scripts',
};

/** With fewer folders than this, they say too little, and the graph's own groups are shown too. */
const FEW_PARTS = 8;

export function architecture({ name, layout, communities, processes }: Survey): Chapter {
  const mostUsed = layout.keyFiles.slice(0, 3).map(({ id }) => code(id));
  const groups = communities
    .filter(({ file_count }) => file_count > 1 && layout.parts.length < FEW_PARTS)
    .map(({ files, file_count, key_symbols }) => {
      const largest = files.filter(({ is_test }) => !is_test).sort((a, b) => b.symbols - a.symbols);
      const names = new Set(largest.map(({ file_path }) => nameOf(file_path)));
      const key = key_symbols.slice(0, 3).map((symbol) => symbol.name);
      return `${counted(file_count, 'file')} around ${key.join(', ')}: ${[...names].slice(0, 5).join(', ')}`;
    });
  return {
    summary:
      mostUsed.length > 0
        ? `The code of ${name} rests most on ${mostUsed.join(', ')}.`
        : `No source file of ${name} is seen to use another.`,
    sections: [
      ...section('Entry points', entryLines(layout.fronts, processes)),
      ...section('What uses what', dependencyLines(layout.parts), 14),
      ...section('Files that work together', groups, 12),
      ...section('Most used files', layout.keyFiles.slice(0, 8).map(landmarkLine)),
      ...section('Most used definitions', layout.keySymbols.map(landmarkLine)),
    ],
  };
}

function entryLines(fronts: readonly string[], processes: readonly RankedProcess[]): string[] {
  const own = processes.filter(
    ({ entry, kind }) => kind in ENTRY_HEADINGS && !SIDE_FOLDER.test(entry.file_path),
  );
  const lines = [...groupBy(own, ({ kind }) => kind)].map(([kind, all]) => {
    const names = new Set(all.map(({ name, id }) => code(kind === 'endpoint' ? name : id)));
    return `${ENTRY_HEADINGS[kind]}: ${series([...names], kind === 'endpoint' ? 12 : 4)}`;
  });
  return fronts.length > 0 ? [`Top module: ${series(fronts.map(code), 4)}`, ...lines] : lines;
}

function dependencyLines(parts: readonly Part[]): string[] {
  const users = new Tally<string>();
  for (const used of parts.flatMap(({ uses }) => uses)) users.add(used);
  return parts
    .filter(({ uses }) => uses.length > 0)
    .sort((a, b) => b.lines - a.lines)
    .map(({ path, uses }) => {
      const count = users.of(path);
      const usedBy = count > 0 ? counted(count, 'other part') : 'no other part';
      return `${code(path)} uses ${series(uses.map(code), 3)}, and is used by ${usedBy}`;
    });
}

function landmarkLine({ id, summary, users }: Landmark): string {
  return sentences(`${code(id)}, used by ${counted(users, 'file')}`, summary);
}
