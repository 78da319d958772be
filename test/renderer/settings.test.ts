import { expect, test } from 'vitest';
import { settingsSchema } from '../../main/platform/settings/schema';
import { refusalOf } from '../../renderer/views/settings/field';
import { PAGES } from '../../renderer/views/settings/pages';
import { testEngine } from '../support/engine';

const WITH_ROWS_OF_THEIR_OWN = ['embedding_model', 'server_roles', 'route_skills'];

const defaults = settingsSchema.parse({});
const fields = PAGES.flatMap(({ cards }) => cards.flatMap((card) => card.fields));

test('the Settings view has every setting, once', () => {
  const shown = [...fields.map(({ name }) => name), ...WITH_ROWS_OF_THEIR_OWN];
  expect(shown.sort()).toEqual(Object.keys(defaults).sort());
});

test('every amount has a unit', () => {
  const bare = fields.filter(({ name, unit }) => typeof defaults[name] === 'number' && !unit);
  expect(bare.map(({ name }) => name)).toEqual(['port']);
});

test.each([
  ['reconcile_interval_ms', 500, 'This must be a number, at least 1 second.'],
  ['fleet_agent_stall_ms', '0,0', 'This must be a number, at least 0.017 minutes.'],
  ['fleet_check_interval_ms', 0, 'This must be a number from 0.017 minutes to 1440 minutes.'],
  ['history_days', 1.5, 'This must be a whole number from 1 up.'],
])('a refusal of %s is in the unit that its field shows', async (name, value, expected) => {
  const { call } = await testEngine();
  const error = await call('update_settings', { settings: { [name]: value } }).catch((it) => it);
  const field = fields.find((each) => each.name === name);
  expect(refusalOf(field, error.toBody())).toBe(expected);
});
