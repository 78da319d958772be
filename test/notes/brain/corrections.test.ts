import { expect, test } from 'vitest';
import { globalBrain, idsOf } from './brain-support';

/** Which of two notes `recall` and `get_context` put first, by each row's question. */
async function winners(rows: [older: string, newer: string, question: string][]) {
  const brain = await globalBrain();
  const winners = {};
  for (const [older, newer, question] of rows) {
    brain.write({
      'memory/older.md': brain.note(older, { daysOld: 2 }),
      'memory/newer.md': brain.note(newer, { daysOld: 1 }),
    });
    const context = idsOf(await brain.call('get_context', { prompt: question }));
    const firsts = [(await brain.recall(question))[0], context[0]];
    winners[question] = [...new Set(firsts.map((id) => /older|newer/.exec(id)?.[0]))].join();
  }
  return winners;
}

test('another value for the same subject corrects it, however it is worded', async () => {
  const found = await winners([
    ['Trial accounts last 14 days.', 'New trials run for a month.', 'trial accounts'],
    ['The minimum Node version is 18.', 'Node 22 is required.', 'node version'],
    ['Analytics events go to Mixpanel.', 'We moved analytics to PostHog.', 'analytics events'],
    ['Thumbnails are stored in S3.', 'Thumbnails live in R2.', 'where are thumbnails stored'],
    ['The report is emailed at 6am.', 'The report goes out at 7:30.', 'when is the report emailed'],
  ]);
  expect(Object.entries(found).filter(([, winner]) => winner !== 'newer')).toEqual([]);
});

test('a value for another scope, action or unit corrects nothing', async () => {
  const found = await winners([
    [
      'The cache TTL for products is 5 minutes.',
      'The cache TTL for users is 1 hour.',
      'products cache TTL',
    ],
    ['Orders are stored in Postgres.', 'Orders are indexed in Solr.', 'where are orders stored'],
    ['Redis listens on port 6379.', 'Redis evicts keys after 30 minutes.', 'redis port'],
    ['The Monday standup is at 9:30.', 'The Friday standup is at 10:00.', 'monday standup'],
    ['Staging runs in Frankfurt.', 'Production runs in Dublin.', 'where does staging run'],
  ]);
  expect(Object.entries(found).filter(([, winner]) => winner !== 'older')).toEqual([]);
});
