import { expect, test } from 'vitest';
import { barsOf } from '../../renderer/views/replay/activity';
import { layOut } from '../../renderer/views/replay/layout';

const HINTS = { '>': 'checkout', '<': 'attempted_and_reverted', '#': 'committed' };

/** Each word is a hash, after the sign of its hint. `!` marks a dead end. */
const episodesOf = (story: string) =>
  story.split(' ').map((word, index) => ({
    timestamp: new Date(2030, 0, 1, 9, index).toISOString(),
    ast_hash: word.replace(/^\W|!$/g, ''),
    narrative_hint: HINTS[word[0]] ?? 'working_tree_save',
    dead_end: word.endsWith('!'),
    diff: '--- a/x\n+++ b/x\n@@ -1,1 +1,2 @@\n-a\n+b\n+c\n',
  }));
const arcsOf = (story: string) =>
  layOut(episodesOf(story), 800).arcs.map(({ from, to }) => `${from}-${to}`);

test('an arc leads back from a save or a commit that reverts, and from nothing else', () => {
  expect(arcsOf('#v0 v1 v2! <v1 v3 #v3')).toEqual(['3-1']);
  expect(arcsOf('v1! <v0')).toEqual(['1--0.3']);
  expect(arcsOf('#v0 #v1! #v0')).toEqual(['2-0']);
  expect(arcsOf('#v0 >v1 >v0 v2 v3 #v2')).toEqual([]);
});

test('a long history widens the track, and every point on it leads to an episode', () => {
  const story = Array.from({ length: 1000 }, (_, index) => `v${index}`).join(' ');
  const { width, marks, indexAt } = layOut(episodesOf(story), 800);
  expect(width).toBeGreaterThan(marks[999].x);
  expect([-50, marks[500].x + 1, width].map(indexAt)).toEqual([0, 500, 999]);
});

test.each([1, 60, 86_400, 864_000])(
  'the bars count all, %i minutes apart, within their room',
  (gap) => {
    const start = Date.UTC(2020, 0, 1);
    const activity = [0, 1, 2, 3].map((step) => [start + step * gap * 60_000, 2, 1]);
    const bars = barsOf(activity, 700);
    expect(bars.reduce((sum, { commits, saves }) => sum + commits + saves, 0)).toBe(12);
    expect(bars.length).toBeLessThanOrEqual(102);
  },
);
