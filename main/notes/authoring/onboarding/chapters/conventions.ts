import { usesIn } from '../../../../code';
import { Tally } from '../../../../platform/collections';
import { nameOf } from '../../../../platform/paths';
import { counted, percent, series } from '../../../../platform/wording';
import type { Survey } from '../survey';
import { toolsFor } from '../tooling';
import { code, section, sentences, toolLine, type Chapter } from './writing';

const TEST_FOLDER = /^(.*?\/)??(tests?|specs?|__tests__)\//;
const TEST_NAME = /^test_|(?:[._-](?:test|spec)|Tests?|Spec)(?=\.\w+$)/;
const CONVENTIONAL_COMMIT = /^(feat|fix|chore|docs|refactor|test|build|ci|perf|style)(\(.+\))?!?: /;

export function conventions({ name, files, layout, commits }: Survey): Chapter {
  const checkers = toolsFor('style', files);
  const habits = layout.styles.slice(0, 3).map(({ language, files: count, counts }) => {
    const norms = usesIn(counts).filter(({ norm }) => norm !== null);
    return { language, count, norms };
  });
  const naming = habits[0]?.norms.find(({ idiom }) => idiom === 'function_names');
  const checkedBy = checkers.map((tool) => tool.name);
  return {
    summary: sentences(
      naming && `Functions in ${name} are named in ${naming.norm}`,
      checkedBy.length > 0
        ? `Style is checked by ${series(checkedBy, 4)}`
        : 'No settings for a formatter or linter were found',
    ),
    sections: [
      ...habits.flatMap(({ language, count, norms }) =>
        section(
          `Habits in ${language} (${counted(count, 'file')})`,
          norms.map(({ idiom, norm, share, counts }) => {
            const others = Object.keys(counts).filter((choice) => choice !== norm);
            const rest = others.length > 0 ? `, otherwise ${others[0]}` : '';
            return `${idiom.replaceAll('_', ' ')}: ${norm} (${percent(share)})${rest}`;
          }),
        ),
      ),
      ...section('Formatters and linters', checkers.map(toolLine)),
      ...section('Tests', testLines(layout.testPaths)),
      ...section('Commits', commitLines(commits)),
      ...section('Written guides', toolsFor('guide', files).map(toolLine)),
    ],
  };
}

function testLines(paths: readonly string[]): string[] {
  const [places, names] = [new Tally<string>(), new Tally<string>()];
  for (const path of paths) {
    const folder = TEST_FOLDER.exec(path)?.[0];
    places.add(folder ? `in ${code(folder)}` : 'beside the source');
    const [mark] = TEST_NAME.exec(nameOf(path)) ?? [];
    const ending = path.slice(path.lastIndexOf('.'));
    if (mark) names.add(code(mark === 'test_' ? `test_*${ending}` : `*${mark}${ending}`));
  }
  const shown = (tally: Tally<string>): string[] =>
    tally.ranked().map(([label, count]) => `${label} (${counted(count, 'file')})`);
  return [
    ...(places.size > 0 ? [`Kept ${series(shown(places), 4)}`] : []),
    ...(names.size > 0 ? [`Named ${series(shown(names), 3)}`] : []),
  ];
}

function commitLines(subjects: readonly string[]): string[] {
  if (subjects.length < 5) return [];
  const share = (pattern: RegExp): string =>
    percent(subjects.filter((subject) => pattern.test(subject)).length / subjects.length);
  return [
    `Of the last ${subjects.length} subjects, ${share(CONVENTIONAL_COMMIT)} follow Conventional ` +
      `Commits and ${share(/^\p{Lu}/u)} begin with a capital`,
    `The latest: ${subjects.slice(0, 3).map(code).join(', ')}`,
  ];
}
