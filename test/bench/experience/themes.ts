import { rmSync } from 'node:fs';
import type { Engine } from '../../../main/engine/engine';
import type { Table } from '../report';
import { MODELS, sectionsOf, withEngine } from './engines';

/** How often three wordings of a lesson become a pattern, and how often three lessons do. */
export async function themeQuality(): Promise<Table[]> {
  const same = sectionsOf('lessons.txt').map(([, wordings]) => wordings);
  const next = (at: number, step: number) => same[(at + step) % same.length];
  const sets = {
    'Three wordings of one lesson': same,
    'Three neighbouring lessons': [0, 1, 2].flatMap((wording) =>
      same.map((_, at) => [0, 1, 2].map((step) => next(at, step)[wording])),
    ),
    'Two wordings and a neighbour': same.map(([first, second], at) => [
      first,
      second,
      next(at, 1)[0],
    ]),
  };
  const rows = [['', ...Object.keys(sets)]];
  for (const [name, model] of Object.entries(MODELS)) {
    const row = [name];
    await withEngine(model, async (engine) => {
      for (const triples of Object.values(sets)) {
        let formed = 0;
        for (const triple of triples) formed += await patternsFrom(engine, triple);
        row.push(`${formed} of ${triples.length}`);
      }
    });
    rows.push(row);
  }
  return [{ title: 'Triples of model-labelled lessons that became a pattern', rows }];
}

async function patternsFrom({ invoke, platform }: Engine, lessons: string[]) {
  rmSync(platform.home.experience, { recursive: true, force: true });
  const task = {
    task_type: 'feature',
    description: 'A task',
    outcome: 'success',
    tags: ['app'],
  } as const;
  for (const lesson of lessons) await invoke('record_experience', { ...task, lessons: [lesson] });
  return (await invoke('list_patterns', {})).total;
}
