import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { nodeAt, withChild, without } from '../../main/agents/config/json-text';

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' // a, }\n', '/* , */', '\n\n');

/** An object with any layout of spaces, comments and a trailing comma. */
const layout = fc
  .tuple(fc.array(fc.tuple(gap, gap), { maxLength: 3 }), fc.boolean(), gap, gap)
  .map(([properties, trailing, last, outside]) => {
    const inside = properties.map(([before, after], at) => `${before}"k${at}": [${at}]${after}`);
    return `${outside}{${inside.join(',')}${trailing && inside.length > 0 ? ',' : ''}${last}}${outside}`;
  });

test('adding a property changes no other, and removing it gives the same bytes back', () => {
  const property = fc.property(layout, (text) => {
    const added = withChild(text, nodeAt(text, []), { args: ['mcp'] }, 'cairn');
    expect(parse(added)).toEqual({ ...parse(text), cairn: { args: ['mcp'] } });
    expect(without(added, nodeAt(added, ['cairn']))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('removing any property leaves valid JSON with the others', () => {
  const property = fc.property(layout, fc.constantFrom('k0', 'k1', 'k2'), (text, key) => {
    const node = nodeAt(text, [key]);
    fc.pre(node !== undefined);
    const rest = without(text, node);
    expect(nodeAt(rest, [key])).toBeUndefined();
    expect({ ...parse(rest), [key]: parse(text)[key] }).toEqual(parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
