import { expect, test } from 'vitest';
import { HOUR_MS } from '../../main/platform/clock';
import { SessionLog } from '../../main/sessions';
import { commandOf } from '../../main/sessions/log/commands';
import { holdersOf, MARK, token } from '../secrets/support';
import { fakeClock } from '../support/fake-clock';
import { commitAll } from '../support/scratch';
import { recordingShop, taxWith } from './support';

test('hooks write each turn as it goes, without private text, credentials or output', async () => {
  const shop = await recordingShop();
  const log = new SessionLog(shop.platform);
  const one = shop.session('one');
  await one.hook('start');
  await one.say(`Raise the rate. <private>${MARK} pays us</private>Use ${token()}.`);
  await one.say('<task-notification>Done</task-notification>');
  await one.edit('tax.py', taxWith('0.3'));
  await one.run('ls', `${MARK}.py`);
  await one.fail('pytest -x', `collected ${MARK}\nE   assert 0.3 == 0.2\n1 failed`);
  await one.hook('subagent-start', { agent_id: 'sub', agent_type: 'Explore' });
  await one.hook('prompt', { agent_id: 'sub', prompt: 'Look around.' });
  commitAll(shop.root);
  await one.run('git commit -qam Raise');
  await one.answer('Raised it.');
  await one.say('Now the rounding.');

  expect(await shop.sessions()).toMatchObject([
    { session_id: 'one', agent: 'claude', branch: 'main', ended_at: null, turn_count: 2 },
  ]);
  expect(log.turns('one')).toMatchObject([
    {
      prompt: 'Raise the rate. Use REDACTED_SECRET.',
      answer: 'Raised it.',
      commands: [
        { command: 'ls', outcome: 'succeeded', is_test: false, after_edit: true },
        { outcome: 'failed', exit_code: 1, is_test: true, failure: 'E   assert 0.3 == 0.2' },
        {},
      ],
      subagents: [{ id: 'sub', type: 'Explore', task: 'Look around.' }],
      commits: expect.arrayContaining([expect.objectContaining({ commit: expect.any(String) })]),
    },
    { turn: 2, prompt: 'Now the rounding.', ended_at: null },
  ]);

  await one.hook('end');
  await shop.session('idle').hook('start');
  await shop.session('idle').hook('end');
  await shop.call('update_settings', { settings: { unrecorded_repositories: ['shop'] } });
  await shop.session('off').say(`Never tell ${MARK} about the rate.`);
  expect(await shop.sessions()).toMatchObject([{ ended_at: expect.any(String) }]);
  expect(await shop.sessions({ query: 'ROUNDING', since: '1h ago' })).toHaveLength(1);
  for (const filter of [{ agent: 'codex' }, { branch: 'other' }, { until: '1h ago' }])
    expect(await shop.sessions(filter)).toEqual([]);
  await shop.close();
  expect(holdersOf(MARK, shop.home.root)).toEqual([]);
});

test('a silent session counts as ended, and an old one is dropped', async () => {
  const clock = fakeClock();
  const shop = await recordingShop({ clock });
  await shop.session('one').say('Raise the rate.');
  clock.advance(2 * HOUR_MS);
  expect(await shop.sessions()).toMatchObject([{ ended_at: expect.any(String) }]);
  await shop.call('update_settings', { settings: { session_days: 1 } });
  clock.advance(23 * HOUR_MS);
  expect(await shop.sessions()).toEqual([]);
});

test.each([
  ['cd api && CI=1 uv run pytest -x', true],
  ['npm run test:unit -- cart', true],
  ['./gradlew :app:test', true],
  ['go test ./...', true],
  ['npx vitest run', true],
  ['python -m unittest discover', true],
  ['cat test/pytest.ini', false],
  ['git commit -m "Fix; npm test passes"', false],
  ['pip install pytest', false],
])('whether `%s` runs tests: %s', (text, is_test) => {
  expect(commandOf({ text }, 0).is_test).toBe(is_test);
});

test.each([
  [{ text: 'npm test | tail', has_failed: false, output: 'Tests  2 failed | 3 passed' }, 'failed'],
  [{ text: 'npm test | head -1', has_failed: false, output: '> vitest' }, 'unknown'],
  [{ text: 'make', output: 'boom' }, 'unknown'],
  [{ text: 'make', output: 'boom\n<shellId: 1 completed with exit code 3>' }, 'failed'],
  [{ text: 'make', has_failed: false, output: 'Output: a\nExit Code: 3\nProcess Group' }, 'failed'],
])('the outcome of %j is %s', (run, outcome) => {
  expect(commandOf(run, 0).outcome).toBe(outcome);
});
