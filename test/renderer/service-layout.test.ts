import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CARD, layOut } from '../../renderer/views/services/layout';

const services = [...'abcdefgh'].map((id) => ({ id }));
const anyId = fc.constantFrom(...services.map(({ id }) => id));
const anyLinks = fc.uniqueArray(fc.record({ from: anyId, to: anyId }), {
  selector: ({ from, to }) => from + to,
  maxLength: 20,
});

test('whatever the links and cycles, all is drawn once and no card covers another', () => {
  const holds = fc.property(anyLinks, (links) => {
    const { islands, alone } = layOut(services, links);
    expect(islands.flatMap(({ cards }) => cards).length + alone.length).toBe(services.length);
    const curves = islands.flatMap((island) => island.curves);
    expect(curves).toHaveLength(links.filter(({ from, to }) => from !== to).length);
    for (const { cards } of islands) {
      const covering = (a) => cards.filter((b) => a.x === b.x && Math.abs(a.y - b.y) < CARD.height);
      expect(cards.flatMap(covering)).toEqual(cards);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 100 });
});

test('a caller stands left of what it calls', () => {
  const [{ cards }] = layOut(services, [
    { from: 'c', to: 'a' },
    { from: 'b', to: 'c' },
  ]).islands;
  expect(cards.map(({ service }) => service.id)).toEqual(['b', 'c', 'a']);
});
