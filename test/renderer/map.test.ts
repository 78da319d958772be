import { describe, expect, test } from 'vitest';
import { placeLabels } from '../../renderer/views/map/drawing/labels';
import { Opening } from '../../renderer/views/map/drawing/opening';
import { cameraFor, shownIn } from '../../renderer/views/map/drawing/viewport';
import { arrange } from '../../renderer/views/map/layout/arrange';
import { distance } from '../../renderer/views/map/layout/circles';
import { packSymbols } from '../../renderer/views/map/layout/pack-symbols';
import { Scene } from '../../renderer/views/map/scene';

const VIEW = { width: 640, height: 550, covered: [] };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const pairsOf = (items) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));
const overlapping = (circles) => pairsOf(circles).filter(([a, b]) => distance(a, b) < a.r + b.r);

/** Communities of falling size, each linked to all the others. */
function communities(count = 16) {
  return times(count, (n) => ({
    id: `c${n}`,
    label: `services/a_long_name_${n}`,
    files: times(count - n + 1, (f) => ({
      file_path: `c${n}/file_${f}.py`,
      symbols: 1 + ((f * 7) % 40),
    })),
    links: times(count, (m) => ({ id: `c${m}`, incoming: 0, outgoing: 1 + ((n * m) % 9) })).filter(
      ({ id }) => id !== `c${n}`,
    ),
  }));
}

describe('the layout', () => {
  test('is the same each time, with no circle over another and few bundles', () => {
    const { discs, bundles } = arrange(communities());
    expect(arrange(communities()).discs).toEqual(discs);
    expect(overlapping(discs)).toEqual([]);
    expect(discs.flatMap(({ files }) => overlapping(files))).toEqual([]);
    expect(bundles.length).toBeGreaterThan(0);
    expect(bundles.length).toBeLessThanOrEqual(4 * discs.length);
  });

  test('stays put when a file grows, one is added and one goes', () => {
    const before = arrange(communities()).discs;
    const edited = communities();
    edited[0].files[3].symbols += 3;
    edited[1].files.push({ file_path: 'c1/new.py', symbols: 4 });
    edited[2].files.pop();
    const { discs } = arrange(edited, before);

    for (const [index, disc] of discs.entries()) {
      expect(distance(disc, before[index])).toBeLessThan(1);
      expect(disc.hue).toBe(before[index].hue);
      expect(overlapping(disc.files)).toEqual([]);
      for (const file of before[index].files) {
        expect(distance(disc.files.find(({ key }) => key === file.key) ?? file, file)).toBeLessThan(
          1,
        );
      }
    }
  });

  test('copes with no community, and with one', () => {
    expect(arrange([])).toEqual({ discs: [], bundles: [] });
    expect(arrange(communities(1)).discs[0].x).toBeCloseTo(0);
  });

  test('keeps each symbol inside the one that holds it', () => {
    const method = (n) => ({ id: `m${n}`, lines: n * 5 + 1, children: [] });
    const [owner] = packSymbols([{ id: 'owner', lines: 90, children: times(9, method) }]);
    expect(owner.r).toBeLessThan(1);
    expect(
      owner.children.filter((child) => distance(child, owner) + child.r <= owner.r),
    ).toHaveLength(9);
  });

  test('draws a long method larger than a short one, whatever it holds and whatever holds it', () => {
    const symbol = (id, lines, ...children) => ({ id, lines, children });
    const [owner, short] = packSymbols([
      symbol('short', 59),
      symbol('owner', 260, symbol('long', 194, symbol('closure', 2)), symbol('sibling', 59)),
    ]);
    const [long, sibling] = owner.children;
    expect([long.id, short.id]).toEqual(['long', 'short']);
    expect(long.r).toBeGreaterThan(sibling.r);
    expect(sibling.r).toBeCloseTo(short.r);
  });
});

describe('zooming', () => {
  const scene = new Scene(communities(), arrange(communities()));
  function labelsAround(places) {
    const opening = new Opening();
    opening.begin(0, true);
    const shown = shownIn(scene.places, cameraFor(places, VIEW), VIEW, opening);
    return placeLabels(shown, VIEW, ({ text, size }) => text.length * size * 0.55);
  }
  const levelsOf = (labels) => [...new Set(labels.map(({ shown }) => shown.place.level))];

  test('names communities from afar and files from near', () => {
    expect(levelsOf(labelsAround(scene.places))).toEqual(['community']);
    expect(levelsOf(labelsAround([scene.places[0]]))).toEqual(['community', 'file']);
  });

  test('never lets two labels touch', () => {
    for (const places of [scene.places, scene.places.slice(0, 3), [scene.places[0]]]) {
      const touching = pairsOf(labelsAround(places)).filter(
        ([a, b]) =>
          Math.abs(a.x - b.x) * 2 < a.width + b.width &&
          Math.abs(a.y - b.y) * 2 < a.height + b.height,
      );
      expect(touching).toEqual([]);
    }
  });
});
