import { expect, test } from 'vitest';
import { settingsSchema } from '../../main/platform/settings/schema';
import { refusalOf } from '../../renderer/views/settings/field';
import { PAGES } from '../../renderer/views/settings/pages';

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

test('a refusal is in the unit that the field shows', () => {
  const field = fields.find(({ name }) => name === 'reconcile_interval_ms');
  const message =
    'The setting "reconcile_interval_ms" must be a whole number of at least 1000, not 500.';
  expect(refusalOf(field, message)).toBe(
    'This must be a number of at least 1 second, not 0.5 seconds.',
  );
});
