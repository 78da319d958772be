/** Puts together the two states that `compareStates` takes: from texts, or from the baselines. */
import { groupBy } from '../../platform/collections';
import type { Breaks, StepBreaks } from '../breaks/broken-use';
import { compareStates } from '../breaks/compare';
import type { FileVersions } from '../breaks/fates';
import type { FileFacts } from '../extraction/facts';
import { hashOf } from '../files/source-file';
import { mappedLanguageOf } from '../languages';
import { decodeFacts } from '../store/fact-bytes';
import { parseKeyOf, readParse } from '../store/parses';
import { isResolved } from './graph-writer';
import type { CompareRequest, Target } from './protocol';
import { surroundingsOf } from './surroundings';
import type { IndexingDeps } from './update';

export async function compareTexts(
  bench: IndexingDeps,
  { target, files }: CompareRequest,
  signal: AbortSignal,
): Promise<Breaks> {
  const skipped = new Set<string>();
  const factsOf = async (path: string, text?: string): Promise<FileFacts | undefined> => {
    if (text === undefined) return undefined;
    const language = mappedLanguageOf(path, target.fileLanguages);
    const known = readParse(bench.database, parseKeyOf(hashOf(path, text), language));
    const options = { urgent: true, language, signal };
    const outcome = known ? { facts: known } : await bench.parsers.parse(path, text, options);
    if ('facts' in outcome) return resolvedFacts(path, outcome.facts);
    return void skipped.add(path);
  };
  const versions = await Promise.all(
    files.map(async ({ path, before, after, isUnread }) => {
      const [was, is] = await Promise.all([factsOf(path, before), factsOf(path, after)]);
      if (isUnread && (was ?? is)) skipped.add(path);
      return { path, before: was, after: is };
    }),
  );
  return compare(bench, target, versions, [...skipped]);
}

/** Compares the files as they are with each step of the baselines, the newest first. */
export function compareSteps(bench: IndexingDeps, target: Target): StepBreaks[] {
  const { graph, database } = bench;
  return Array.from(
    groupBy(graph.baselines.all(), ({ step }) => step),
    ([step, files]) => {
      const skipped: string[] = [];
      const versions = files.map(({ path, facts }) => {
        const entry = graph.ledger.get(path);
        if (facts && entry?.skipReason) skipped.push(path);
        const now = entry?.provides ? readParse(database, entry.parseKey) : undefined;
        return { path, before: resolvedFacts(path, facts), after: resolvedFacts(path, now) };
      });
      const breaks = compare(bench, target, versions, skipped);
      // A file that never parsed has no better version to wait for.
      const wasSound = new Set(
        versions.filter(({ before }) => !before?.problems.length).map(({ path }) => path),
      );
      const pending = [...breaks.pending, ...breaks.unchecked.filter((path) => wasSound.has(path))];
      return { ...breaks, step, pending };
    },
  );
}

function compare(
  { database, graph }: IndexingDeps,
  target: Target,
  versions: FileVersions[],
  skipped: string[],
): Breaks {
  return compareStates(graph.workspace, versions, skipped, surroundingsOf(database, graph, target));
}

function resolvedFacts(path: string, bytes?: Buffer | null): FileFacts | undefined {
  const facts = bytes ? decodeFacts(bytes) : undefined;
  return facts && isResolved(path, facts) ? facts : undefined;
}
