import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../../../main/engine/engine';
import { OUTCOMES, TASK_TYPES } from '../../../main/notes/sources/lessons/records/experience';
import { connect } from '../../../main/platform/database/connection';
import { announce, median, milliseconds, quantile, timeOf, type Table } from '../report';
import { MODELS, sectionsOf, withEngine } from './engines';

const EXPERIENCES = 5000;
const CALLS = 100;

export async function orientSpeed(): Promise<Table[]> {
  const tasks = sectionsOf('requests.txt').flatMap(([, lines]) => lines);
  const rows = [
    ['', 'First call', 'Median', '95th percentile', 'CPU for each', 'record_experience'],
  ];
  for (const [name, model] of Object.entries(MODELS)) {
    announce(`${name}: orient with ${EXPERIENCES} experiences`);
    await withEngine(model, async (engine) => {
      const experiences = writeExperiences(engine, tasks);
      const first = await timeOf(() => engine.invoke('orient', { task: tasks[0] }));
      if (model !== 'off') await untilEmbedded(engine);

      const [times, records] = [[], []];
      const before = process.cpuUsage();
      for (let call = 0; call < CALLS; call++) {
        times.push(
          await timeOf(() => engine.invoke('orient', { task: tasks[(call * 7) % tasks.length] })),
        );
      }
      const { user, system } = process.cpuUsage(before);
      for (const { recorded_at, ...fields } of experiences.slice(0, 9)) {
        records.push(await timeOf(() => engine.invoke('record_experience', fields)));
      }
      const figures = [
        first,
        median(times),
        quantile(times, 0.95),
        (user + system) / 1000 / CALLS,
        median(records),
      ];
      rows.push([name, ...figures.map(milliseconds)]);
    });
  }
  return [
    { title: `orient with ${EXPERIENCES} experiences. CPU is that of the engine's process.`, rows },
  ];
}

function writeExperiences({ platform }: Engine, tasks: string[]) {
  const folder = join(platform.home.experience, 'experiences');
  mkdirSync(folder, { recursive: true });
  const lessons = sectionsOf('lessons.txt').flatMap(([, lines]) => lines);
  return Array.from({ length: EXPERIENCES }, (_, index) => {
    const experience = {
      task_type: TASK_TYPES[index % TASK_TYPES.length],
      description: tasks[index % tasks.length],
      outcome: OUTCOMES[index % OUTCOMES.length],
      lessons: [lessons[index % 83]],
      tags: [`area-${index % 37}`, `layer-${index % 5}`],
      recorded_at: new Date(Date.now() - index * 60_000).toISOString(),
    };
    writeFileSync(
      join(folder, `${experience.recorded_at.slice(0, 10)}_task-${index}.json`),
      JSON.stringify(experience),
    );
    return experience;
  });
}

/** The vectors are made in the background, and are all there once their number stops growing. */
async function untilEmbedded({ platform }: Engine) {
  const database = connect(platform.home.vectorDatabase);
  const count = () => database.prepare('SELECT count(*) FROM vectors').pluck().get();
  for (let last; last !== count(); await sleep(5000)) last = count();
  database.close();
}
