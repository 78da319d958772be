import { expect, test } from 'vitest';
import { fitted, labelBoxes, overlap, settle } from '../../renderer/views/brain/wiki/layout';

test.each([
  [1, 900],
  [60, 430],
  [60, 1200],
])('%i documents stay within %i pixels, and no two labels overlap', (count, width) => {
  const nodes = Array.from({ length: count }, (_, n) => ({ id: `${n}`, incoming: n % 5 }));
  const links = nodes.slice(1).map(({ id }, n) => ({ source: id, target: `${n >> 2}` }));
  const size = { width, height: 470 };
  const dots = fitted(settle({ nodes, links }), size);
  const boxes = [...labelBoxes(dots, dots, () => 150, size).values()];

  expect(dots.filter(({ x, y }) => x > 0 && x < width && y > 0 && y < 470)).toHaveLength(count);
  expect(boxes.length).toBeGreaterThan(0);
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
});
