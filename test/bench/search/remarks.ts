import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { djangoCheckout } from '../downloads';
import type { Table } from '../report';
import { withIndexed, type Indexed } from './indexed';
import { hookPlaces } from './searchers';

export const remarks = () =>
  readFileSync(join(packageRoot, 'test/bench/search/remarks.txt'), 'utf8').match(/^[^#\n].*/gm);

/** On Django, unless a repository is given. */
export function remarkSilence({ repository }: { repository?: string }): Promise<Table[]> {
  return withIndexed(repository ?? djangoCheckout.folder(), async (indexed) => {
    await indexed.index();
    return [await silenceOn(indexed)];
  });
}

export async function silenceOn(indexed: Indexed): Promise<Table> {
  const rows = [['Half', 'Remarks', 'The hook', 'get_context']];
  for (const [half, name] of ['Tuning', 'Held out'].entries()) {
    const prompts = remarks().filter((_, at) => at % 2 === half);
    let [hook, context] = [0, 0];
    for (const prompt of prompts) {
      if ((await hookPlaces(indexed, prompt)).length === 0) hook++;
      if ((await indexed.invoke('get_context', { prompt })).symbols.length === 0) context++;
    }
    rows.push([name, ...[prompts.length, hook, context].map(String)]);
  }
  return { title: 'Remarks that get no code', rows };
}
