import { readFileSync } from 'node:fs';
import { rgb } from 'd3';
import { describe, expect, test } from 'vitest';

const css = readFileSync(new URL('../../renderer/styles/tokens.css', import.meta.url), 'utf8');

const SURFACES = ['frame', 'sunken', 'raised', 'hover', 'selected'].map((s) => `surface-${s}`);
const CODE = ['kind-callable', 'kind-type', 'kind-value', 'code-keyword', 'code-string'];
const STATES = ['accent', 'good', 'warning', 'danger'];
const TEXT = ['text', 'text-secondary', 'text-muted'];

const pairs = (inks, grounds) => inks.flatMap((ink) => grounds.map((ground) => [ink, ground]));

describe.each(['light', 'dark'])('the %s theme', (theme) => {
  function luminance(token: string) {
    const value = new RegExp(`--${token}: (.+);`).exec(css)[1];
    const { r, g, b } = rgb(value.match(/#\w+/g).at(theme === 'light' ? 0 : -1));
    const linear = (c) => (c / 255 <= 0.04045 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  }

  function below(least: number, tokenPairs: string[][]) {
    return tokenPairs.filter((pair) => {
      const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
      return !((lighter + 0.05) / (darker + 0.05) >= least);
    });
  }

  test('text meets WCAG AA on every surface that it can lie on', () => {
    expect(
      below(4.5, [
        ...pairs([...TEXT, ...CODE, ...STATES], ['surface', 'accent-wash', ...SURFACES]),
        ...STATES.flatMap((state) => pairs([state, ...TEXT], [`${state}-wash`])),
        ...pairs(['on-accent'], ['accent-solid', 'accent-solid-hover']),
      ]),
    ).toEqual([]);
  });

  test('links in the graph stand out from their ground', () => {
    expect(below(3, pairs(['stroke'], ['surface', 'surface-sunken']))).toEqual([]);
  });
});
