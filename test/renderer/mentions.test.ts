import { expect, test } from 'vitest';
import { withMentions } from '../../renderer/agents/mentions';

test.each([
  ['a took T1 from a-b.', ['a', 'a-b']],
  ["c++ (2) lost a's lock", ['c++ (2)', 'a']],
  ['T1 is about a.py and tasks', []],
])('the agents in "%s" are found, and nothing is lost', (sentence, expected) => {
  const stretches = withMentions(sentence, ['a', 'a-b', 'c++ (2)']);
  expect(stretches.filter(({ isAgent }) => isAgent).map(({ text }) => text)).toEqual(expected);
  expect(stretches.map(({ text }) => text).join('')).toBe(sentence);
});
