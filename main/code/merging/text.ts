import { fitting } from '../../platform/budget';
import { counted, withMore } from '../../platform/wording';
import { listLine, shortId } from '../graph/text';
import { brokenLine } from '../impact/broken';
import type { MergeBreak, MergeForecast } from './results';

export function titleOf({ branch, root }: Pick<MergeForecast, 'branch' | 'root'>): string {
  return branch ?? root ?? '';
}

export function mergeBreakLine(use: MergeBreak, forecast: MergeForecast): string {
  const where = use.side === 'ours' ? 'here' : 'there';
  return `${brokenLine(use)} (on merging ${titleOf(forecast)}; the use is ${where})`;
}

/** Nothing is said of a clean merge, unless it was asked about. */
export function forecastLines(forecast: MergeForecast, isNamed: boolean, budget: number): string[] {
  const { root, broken, overlaps, unchecked, skipped } = forecast;
  const title = `On merging ${titleOf(forecast)}${forecast.branch && root ? ` (${root})` : ''}`;
  if (skipped) return [`${title}: no forecast. ${skipped}`];
  if (!isNamed && broken.length + overlaps.length === 0) return [];
  const lines = broken.map(
    (use) => `${brokenLine(use)} (used ${use.side === 'ours' ? 'here' : 'there'})`,
  );
  const changed = (isConflict: boolean): string[] =>
    overlaps
      .filter(({ conflict }) => conflict === isConflict)
      .map((each) => shortId(each.symbol_id));
  const details = [
    ...withMore(fitting(lines, budget), lines.length),
    ...listLine('Conflicts', changed(true), budget / 2),
    ...listLine('Changed on both sides', changed(false), budget / 2),
    ...listLine('Not checked', unchecked, budget / 4),
  ];
  const heading = `${title}: ${counted(broken.length, 'broken use')} (types are not checked)`;
  return [heading, ...details.map((line) => `  ${line}`)];
}
