import type { PageInput } from '../../../platform/operations/paging';
import { counted } from '../../../platform/wording';
import type { Reach } from '../results';
import { budgetFor, countsText, linesByDistance, listLine, pageLines } from '../text';

export const USUAL_LIMIT = 40;

const FILE_LIST_CHARACTERS = 1000;
const SYMBOL_LIST_CHARACTERS = 4500;

export function reachLines(reach: Reach, page: PageInput): string[] {
  const { risk, total, depth, files, test_files: tests } = reach;
  const budget = (characters: number): number => budgetFor(page.limit, USUAL_LIMIT, characters);
  const distances = reach.by_distance.map(
    ({ distance, confirmed, possible }) => `${confirmed + possible} at ${distance}`,
  );
  const spread = distances.length > 1 ? `; by distance ${distances.join(', ')}` : '';
  const testFiles = new Set(tests);
  const others = files.filter((file) => !testFiles.has(file));
  return [
    `Risk: ${risk.level}. ${risk.reasons.join(' ')}`,
    `${counted(total, 'symbol')} within depth ${depth}: ${countsText(reach)}${spread}`,
    ...pageLines(linesByDistance(reach.results), reach, page, budget(SYMBOL_LIST_CHARACTERS)),
    ...listLine('Files', others, budget(FILE_LIST_CHARACTERS)),
    ...listLine('Tests to run', tests, budget(FILE_LIST_CHARACTERS)),
  ];
}
