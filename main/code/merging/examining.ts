import { IgnoreRules } from '../files/ignore-rules';
import type { Query } from '../graph/reading/query';
import type { ChangedFile, Changes } from './changes';

/** The indexer takes saves between two of these. */
const FILES_AT_ONCE = 16;

/** Several comparisons ask about one file at the same time. */
const examinations = new WeakMap<ChangedFile, Promise<void>>();

/** Without the files that the graph leaves out, and with the threat of each of the others. */
export async function examined(query: Query, changes: Changes): Promise<Changes> {
  const files = [...changes.values()];
  const unknown = files.filter((file) => !examinations.has(file));
  if (unknown.length > 0) {
    const examining = examine(query, unknown);
    for (const file of unknown) examinations.set(file, examining);
    examining.catch(() => unknown.forEach((file) => file.threat ?? examinations.delete(file)));
  }
  await Promise.all(files.flatMap((file) => (file.threat ? [] : (examinations.get(file) ?? []))));
  return new Map([...changes].filter(([, { threat }]) => threat));
}

async function examine({ checkout, services, signal }: Query, files: ChangedFile[]): Promise<void> {
  const rules = new IgnoreRules(checkout.root, await services.checkouts.ruleSources(checkout));
  const wanted = files.filter(({ path }) => !rules.excluding(path, false));
  for (let start = 0; start < wanted.length; start += FILES_AT_ONCE) {
    const some = wanted.slice(start, start + FILES_AT_ONCE);
    const texts = some.map(({ path, before, after, isUnread }) => ({
      path,
      before,
      after,
      isUnread,
    }));
    const threats = await services.checkouts.threats(checkout, texts, signal);
    some.forEach((file, index) => (file.threat = threats[index]));
  }
}
