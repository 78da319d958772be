import { groupBy } from '../../platform/collections';
import type { Write } from '../store/writes';

/** Writes of one file with nobody else's between them, as the hashes on either side. */
export interface Step {
  before: string | null;
  after: string | null;
}

export interface FileSteps {
  repoId: string;
  root: string;
  path: string;
  /** In order. Writes that came back to where they began leave none. */
  steps: Step[];
  writes: Write[];
}

export function stepsByFile(all: readonly Write[]): FileSteps[] {
  return Array.from(groupBy(all, ({ root, path }) => `${root}\0${path}`).values(), (writes) => {
    const { repo_id: repoId, root, path } = writes[0] as Write;
    const steps: Step[] = [];
    for (const { before_hash: before, after_hash: after } of writes) {
      const last = steps.at(-1);
      if (last?.after === before) last.after = after;
      else steps.push({ before, after });
    }
    // Two files that were not read may differ, although their hashes do not.
    const isChange = ({ before, after }: Step): boolean => before !== after || after === '';
    return { repoId, root, path, writes, steps: steps.filter(isChange) };
  }).filter(({ steps }) => steps.length > 0);
}
