import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CairnError } from '../platform/errors';
import { configOf, findingLine, lint, readSnapshot, STORE_PATH } from '../notes';
import { upwardsFrom } from '../platform/paths';
import { printable, printJson, printText, type OutputOptions } from './terminal';

/** Lints a store without an engine. Prints nothing if it is clean, and says whether it is. */
export function lintStore(
  given: string | undefined,
  { budget, json }: OutputOptions & { budget?: number },
): boolean {
  const start = resolve(given ?? '.');
  const projects = given === undefined ? [...upwardsFrom(start)] : [start];
  const found = projects.map((project) => join(project, STORE_PATH)).find(existsSync);
  const folder = found ?? (given === undefined ? join(start, STORE_PATH) : start);
  const { indexBudget, problems } = configOf(dirname(dirname(folder)));
  for (const problem of problems) console.error(printable(`cairn: ${problem}`));

  try {
    const findings = lint(readSnapshot(folder), budget ?? indexBudget);
    if (json) printJson({ findings, total: findings.length });
    else for (const finding of findings) printText(findingLine(finding));
    return findings.length === 0;
  } catch (error) {
    throw CairnError.from(error);
  }
}
