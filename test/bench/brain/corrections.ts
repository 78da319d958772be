import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../../main/engine/engine';
import { announce, type Table } from '../report';
import { embedAll, withEngine } from './engine';
import { formatShare, readPairs, type Pair } from './notes';

/** Remembers each pair in an empty brain, with no types, tags or supersedes, and asks its question. */
export async function corrections(file: string): Promise<Table[]> {
  const pairs = readPairs(file);
  const rows = [
    ['Model', 'Correction first', 'Older flagged', 'Sibling flagged', 'Sibling asked for first'],
  ];
  for (const useModel of [true, false]) {
    announce(`Judging ${file}, ${useModel ? 'with' : 'without'} the model`);
    await withEngine(useModel, async (engine) => {
      const [corrected, siblings] = [
        await ask(engine, pairs.corrections),
        await ask(engine, pairs.siblings),
      ];
      const outcomes = [
        corrected.map(({ first }) => first === 'newer'),
        corrected.map(({ isFlagged }) => isFlagged),
        siblings.map(({ isFlagged }) => isFlagged),
        siblings.map(({ first }) => first === 'older'),
      ];
      rows.push([useModel ? 'yes' : 'no', ...outcomes.map(formatShare)]);
    });
  }
  return [{ title: `Corrections and siblings in ${file}, model-labelled`, rows }];
}

async function ask(engine: Engine, pairs: Pair[]) {
  const { invoke, platform } = engine;
  const outcomes = [];
  for (const { older, newer, question } of pairs) {
    rmSync(join(platform.home.brains, 'global', 'memory'), { recursive: true, force: true });
    const sides = new Map<string, string>();
    sides.set((await invoke('remember', { text: older })).id, 'older');
    sides.set((await invoke('remember', { text: newer })).id, 'newer');
    await embedAll(engine);
    const [best] = (await invoke('recall', { query: question })).results;
    const { results } = await invoke('recall', { query: `${older} ${newer}` });
    outcomes.push({
      first: sides.get(best?.id),
      isFlagged: results.some((each) => each.outdated_by),
    });
  }
  return outcomes;
}
