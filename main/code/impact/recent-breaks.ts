import type { Analyses } from '../analysis/analyses/analyses';
import type { Finding } from '../breaks/broken-use';
import type { Query } from '../graph/reading/query';
import { allFindings } from './broken';

export interface RecentBreak extends Finding {
  /** The step of saves that broke it. Later steps have higher numbers. */
  step: number;
}

/**
 * What saves have broken and nothing has mended since, committed or not. It needs no git. The
 * saves since the last call are one step, and a step is forgotten once nothing depends on it.
 */
export async function recentBreaks(query: Query, analyses: Analyses): Promise<RecentBreak[]> {
  const { checkout, services } = query;
  const known = new Map<string, RecentBreak>();
  const kept: [step: number, paths: string[]][] = [];
  for (const breaks of await services.checkouts.compareSteps(checkout)) {
    const { step, pending } = breaks;
    const findings = await allFindings(query, analyses, breaks);
    kept.push([step, [...new Set([...pending, ...findings.flatMap(({ causes }) => causes)])]]);
    const newer = new Set([...known.values()].map(({ file_path, line }) => `${file_path}:${line}`));
    for (const finding of findings) {
      const place = `${finding.file_path}:${finding.line}`;
      if (!newer.has(place)) known.set(`${place} ${finding.target}`, { ...finding, step });
    }
  }
  // No answer waits for this. If it fails, the next call only compares more than it need.
  if (kept.length > 0) services.checkouts.keepSteps(checkout, kept).catch(() => undefined);
  return [...known.values()];
}
