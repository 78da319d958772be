import { expect, test } from 'vitest';
import { GO_KEY, SHORTCUTS, shortcutOf } from '../../renderer/shell/shortcuts';

const { anywhere, lists, items, inbox, columns, map, replay, brain, memory } = SHORTCUTS;

test('a shortcut needs its own modifier, and takes either letter case', () => {
  expect(shortcutOf(anywhere, { key: 'K', ctrlKey: true })).toBe('search');
  expect(shortcutOf(anywhere, { key: 'k' })).toBeUndefined();
  expect(shortcutOf(replay, { key: 'r', ctrlKey: true })).toBeUndefined();
});

test.each(
  Object.entries({
    inbox: [lists, items, inbox],
    team: [lists, items, SHORTCUTS.team],
    lessons: [lists, items, SHORTCUTS.lessons],
    map: [map],
    replay: [lists, replay],
    brain: [lists, columns, brain, memory],
  }),
)('no key means two things in the %s view', (_view, groups) => {
  const presses = [anywhere, ...groups]
    .flatMap((group) => Object.values(group))
    .flatMap(({ keys, holding = '' }) => keys.map((key) => holding + key));
  expect(new Set([...presses, GO_KEY]).size).toBe(presses.length + 1);
});
