/** Puts together the two states that `compareStates` takes: from texts, or from the baselines. */
import { setMaxListeners } from 'node:events';
import { groupBy, Recent } from '../../platform/collections';
import type { Breaks, StepBreaks } from '../breaks/broken-use';
import { compareStates } from '../breaks/compare';
import type { FileVersions } from '../breaks/fates';
import { threatOf, type Threat } from '../breaks/threats';
import type { FileFacts } from '../extraction/facts';
import { hashOf } from '../files/source-file';
import { mappedLanguageOf } from '../languages';
import { decodeFacts } from '../store/fact-bytes';
import { parseKeyOf, readParse } from '../store/parses';
import { isResolved } from './graph-writer';
import type { CompareRequest, Target } from './protocol';
import { surroundingsOf } from './surroundings';
import type { IndexingDeps } from './update';

/** Each save brings most of the same versions back, and a draft's parse is stored nowhere. */
const recentFacts = new Recent<FileFacts | undefined>(500);

export async function compareTexts(
  bench: IndexingDeps,
  request: CompareRequest,
  signal: AbortSignal,
): Promise<Breaks> {
  const { target, files, only } = request;
  const { versions, skipped } = await versionsOf(bench, request, signal);
  const texts = new Map(files.map(({ path, after }) => [path, after]));
  const around = surroundingsOf(bench.database, bench.graph, target, texts);
  return compareStates(bench.graph.workspace, versions, [...skipped], around, only);
}

export async function threatsIn(
  bench: IndexingDeps,
  request: CompareRequest,
  signal: AbortSignal,
): Promise<Threat[]> {
  const { versions, skipped } = await versionsOf(bench, request, signal);
  return versions.map((file) => threatOf(file, skipped.has(file.path)));
}

export function forgetFacts(): void {
  recentFacts.clear();
}

async function versionsOf(
  { database, parsers }: IndexingDeps,
  { target, files }: CompareRequest,
  signal: AbortSignal,
): Promise<{ versions: FileVersions[]; skipped: Set<string> }> {
  // Each parse that waits listens to it.
  setMaxListeners(0, signal);
  const skipped = new Set<string>();
  const factsOf = async (path: string, text?: string): Promise<FileFacts | undefined> => {
    if (text === undefined) return undefined;
    const language = mappedLanguageOf(path, target.fileLanguages);
    const key = parseKeyOf(hashOf(path, text), language);
    if (recentFacts.has(key)) return recentFacts.get(key);
    const known = readParse(database, key);
    const options = { urgent: true, language, signal };
    const outcome = known ? { facts: known } : await parsers.parse(path, text, options);
    if (!('facts' in outcome)) return void skipped.add(path);
    return recentFacts.obtain(key, () => resolvedFacts(path, outcome.facts));
  };
  const versions = await Promise.all(
    files.map(async ({ path, before, after, isUnread }) => {
      const [was, is] = await Promise.all([factsOf(path, before), factsOf(path, after)]);
      if (isUnread && (was ?? is)) skipped.add(path);
      return { path, before: was, after: is };
    }),
  );
  return { versions, skipped };
}

/** Compares the files as they are with each step of the baselines, the newest first. */
export function compareSteps(bench: IndexingDeps, target: Target): StepBreaks[] {
  const { graph, database } = bench;
  const around = surroundingsOf(database, graph, target);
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
      const breaks = compareStates(graph.workspace, versions, skipped, around);
      // A file that never parsed has no better version to wait for.
      const wasSound = new Set(
        versions.filter(({ before }) => !before?.problems.length).map(({ path }) => path),
      );
      const pending = [...breaks.pending, ...breaks.unchecked.filter((path) => wasSound.has(path))];
      return { ...breaks, step, pending };
    },
  );
}

function resolvedFacts(path: string, bytes?: Buffer | null): FileFacts | undefined {
  if (!bytes) return undefined;
  // By content, so that a save's own check, the next one's and the forecast decode it once.
  return recentFacts.obtain(hashOf(path, bytes), () => {
    const facts = decodeFacts(bytes);
    return isResolved(path, facts) ? facts : undefined;
  });
}
