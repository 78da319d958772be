import { expect, test } from 'vitest';
import { EventBus } from '../../main/platform/events';
import { fakeClock } from '../support/fake-clock';
import { recordingLog } from '../support/log';

test('a listener hears its own event, stamped, until it unsubscribes', () => {
  const events = new EventBus(fakeClock(), recordingLog());
  const heard = [];
  const unsubscribe = events.on('settings_changed', (event) => heard.push(event));
  events.emit('job_updated', {});
  events.emit('settings_changed', { keys: ['port'] });
  unsubscribe();
  events.emit('settings_changed', { keys: ['ignore'] });
  expect(heard).toEqual([
    { event: 'settings_changed', keys: ['port'], timestamp: '2030-01-01T00:00:00.000Z' },
  ]);
});

test('a listener that throws is logged, and the others still hear', () => {
  const log = recordingLog();
  const events = new EventBus(fakeClock(), log);
  const heard = [];
  events.onAny(() => JSON.parse('broken'));
  events.onAny(({ event }) => heard.push(event));
  events.emit('settings_changed', { keys: [] });
  expect(heard).toEqual(['settings_changed']);
  expect(log.entries).toMatchObject([{ message: 'A listener for events failed' }]);
});
