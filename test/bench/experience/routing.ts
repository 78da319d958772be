import { percent } from '../../../main/platform/wording';
import { announce, type Table } from '../report';
import { MODELS, sectionsOf, withEngine } from './engines';

/** Only the misses of the tuning part are shown, so that the held-out part stays unseen. */
export async function routingQuality(part: 'tuning' | 'held-out'): Promise<Table[]> {
  const requests = sectionsOf('requests.txt').flatMap(([label, tasks]) =>
    tasks
      .filter((_, index) => (index % 3 === 2) === (part === 'held-out'))
      .map((task) => ({ label, task })),
  );
  const rows = [['', 'Route and mode', 'Route']];
  for (const [name, model] of Object.entries(MODELS)) {
    const right = { whole: 0, route: 0 };
    await withEngine(model, async ({ invoke }) => {
      for (const { label, task } of requests) {
        const { route } = await invoke('orient', { task });
        const given = [route.name, route.mode].filter(Boolean).join(' ');
        right.whole += Number(given === label);
        right.route += Number(route.name === label.split(' ')[0]);
        if (given !== label && part === 'tuning')
          announce(`${name}: ${given}, not ${label}: ${task}`);
      }
    });
    rows.push([
      name,
      ...Object.values(right).map((count) => `${count} (${percent(count / requests.length)})`),
    ]);
  }
  return [{ title: `Routing of ${requests.length} model-labelled requests (${part})`, rows }];
}
