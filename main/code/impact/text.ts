import { fitting } from '../../platform/budget';
import type { PageInput } from '../../platform/registry/paging';
import { clipped, counted } from '../../platform/wording';
import type { Reach } from '../graph/results';
import {
  addressOf,
  budgetFor,
  countsText,
  linesByDistance,
  listLine,
  pageLines,
} from '../graph/text';
import { mentionLines } from '../references/mentions';
import { testLines } from '../test-selection/tests-to-run';
import type { CrossServiceImpact } from './cross-service-impact';
import { outsideLines } from './outside';

export const USUAL_LIMIT = 40;

const FILE_LIST_CHARACTERS = 600;
const TEST_LIST_CHARACTERS = 1200;
const OUTSIDE_CHARACTERS = 1600;
const SYMBOL_LIST_CHARACTERS = 4500;

export function reachLines(reach: Reach & CrossServiceImpact, page: PageInput): string[] {
  const { risk, total, depth, files, test_files: tests } = reach;
  const budget = (characters: number): number => budgetFor(page.limit, USUAL_LIMIT, characters);
  const distances = reach.by_distance.map(
    ({ distance, confirmed, possible }) => `${confirmed + possible} at ${distance}`,
  );
  const spread = distances.length > 1 ? `; by distance ${distances.join(', ')}` : '';
  const lines = fitting(linesByDistance(reach.results), budget(SYMBOL_LIST_CHARACTERS));
  const shown = reach.results.slice(0, lines.length).map(({ file_path }) => file_path);
  const named = new Set([...shown, ...tests]);
  const others = files.filter((file) => !named.has(file));
  const callees = reach.service_callees.map(({ endpoint: { method, path, repo_id, handler } }) => {
    return `${method} ${clipped(path, 120)} (${repo_id} ${addressOf(handler)})`;
  });
  const size = `${counted(total, 'symbol')} and ${counted(files.length, 'file')}`;
  return [
    `Risk: ${risk.level}. ${risk.reasons.join(' ')}`,
    `${size} within depth ${depth}: ${countsText(reach)}${spread}`,
    ...pageLines(lines, reach, page, Infinity),
    ...mentionLines(reach),
    ...outsideLines(reach, budget(OUTSIDE_CHARACTERS)),
    ...listLine(
      'Calls over HTTP',
      callees,
      budget(FILE_LIST_CHARACTERS),
      reach.service_callees_total,
    ),
    ...listLine('Other files', others, budget(FILE_LIST_CHARACTERS)),
    ...testLines(reach, budget(TEST_LIST_CHARACTERS)),
  ];
}
