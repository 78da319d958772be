import { expect, test } from 'vitest';
import { homeWithModel, realModel } from '../../support/model';
import { QUEUE, repositoryOf, ROUNDING, teamAt } from './support';

test('with the model, an entry is found, and its repeat noticed, in other words', async () => {
  const home = homeWithModel({ embedding_model: await realModel() });
  const team = await teamAt(repositoryOf(), { home });
  await team.remember(ROUNDING);
  await team.remember(QUEUE);

  const found = async (prompt: string) =>
    (await team.call('get_context', { prompt })).team_memories.map(({ id }) => id);
  await expect
    .poll(() => found('VAT on the bill is a penny off'), { timeout: 30_000 })
    .toEqual(['gotchas/tax-rounds-per-line.md']);
  expect(await found('Add a dark theme to the settings page')).toEqual([]);

  const repeat = {
    ...QUEUE,
    name: 'email-concurrency',
    description: 'Send email from one worker only',
    fact: 'With two workers the provider throttles our sending.',
  };
  await expect(team.remember(repeat)).rejects.toMatchObject({
    details: { candidates: [{ name: QUEUE.name }] },
  });
}, 60_000);
