import { createContext, runInContext } from 'node:vm';
import { expect, test } from 'vitest';
import { readChoice, readReply } from '../../main/work/plans/replies/reply';
import { parseTime } from '../../main/platform/times';
import { unifiedDiff } from '../../main/platform/diff';
import { CairnError } from '../../main/platform/errors';
import { editMarkdown, readFrontMatter } from '../../main/platform/front-matter';
import { clipped } from '../../main/platform/wording';
import { indexedProject } from '../support/engine';
import { Dice, IS_SHORT, report, sized } from './support/plan';
import { mutated, PUMPS } from './support/texts';

const LONG = 100_000;
/** Linear work on that much text takes a small part of this, and quadratic work several times it. */
const MAX_CPU_MS = 1500;
const HANG_MS = 10_000;

const NOTES = [
  '---\ntitle: 2031-04-09\ntags: [a, "b c"]\nentities:\n  people:\n    - Ada\n---\n# Note\n',
  '\ufeff---\r\nbase: &base { a: 1 }\r\nmore: *base\r\ntext: |\r\n  two\r\n  lines\r\n---\r\nBody\r\n',
];
const DIFFS = [
  'diff --git a/tax.py b/tax.py\nindex 1..2 100644\n--- a/tax.py\n+++ b/tax.py\n@@ -1,2 +1,2 @@\n def rate():\n-    return 1\n+    return 2\n',
  'diff --git a/tax.py "b/n\\303\\251.py"\nsimilarity index 100%\nrename from tax.py\nrename to "n\\303\\251.py"\n',
  '--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+def fresh(): pass\n\\ No newline at end of file\n',
];
const TIMES = ['2024-02-29T10:00:00.5+02:00', '2024-02-29', '7d ago', '3 weeks ago', 'yesterday'];
const SYMBOLS = ['rate', 'Cart.total', 'tax::rate', 'tax.py:rate', 'total(self, int)', 'tax.py:2'];
const REPLIES = [
  'yes, but skip step 2 and swap 1 and 3',
  'drop steps 2-4; add a step after the first: write the docs',
  'no, change the last one to "run the tests"',
];

const PURE_PARSERS: [string, string[], (text: string) => unknown][] = [
  [
    'front matter',
    NOTES,
    (text) => [readFrontMatter(text), editMarkdown(text, { fields: { a: 1 } })],
  ],
  ['times', TIMES, (text) => expectTime(parseTime(text, Date.UTC(2030, 0, 1)))],
  ['plan replies', REPLIES, (text) => [readReply(text, 4), readChoice(text)]],
  ['making diffs', NOTES, (text) => unifiedDiff(NOTES[0], text)],
];

test.each(PURE_PARSERS)('%s: any text is read or refused, quickly', async (name, samples, read) => {
  // Only a script's timeout can interrupt a regular expression.
  const context = createContext({ read });
  const guarded = (text) =>
    text.length < LONG
      ? read(text)
      : runInContext('read(text)', Object.assign(context, { text }), { timeout: HANG_MS });
  expect(await faultsOf(name, samples, sized(20_000, 150), guarded)).toEqual([]);
});

test.each([
  ['diffs', DIFFS, 'get_diff_impact', 'diff'],
  ['symbols', SYMBOLS, 'get_symbol_context', 'symbol'],
])('%s: any text is read or refused, quickly', async (name, samples, operation, field) => {
  const engine = await indexedProject({
    'tax.py': 'def rate():\n    return 1\n',
    'cart.py': 'from tax import rate\nclass Cart:\n    def total(self):\n        return rate()\n',
  });
  const read = (text) => engine.text(operation, { [field]: text });
  expect(await faultsOf(name, samples, sized(5000, 100), read)).toEqual([]);
});

async function faultsOf(name: string, samples: string[], count: number, read) {
  const dice = new Dice();
  const faults = new Map<string, string>();
  const attempt = async (text: string, shown: string) => {
    const before = process.cpuUsage();
    try {
      await read(text);
    } catch (error) {
      const isRefusal = error instanceof CairnError && error.code !== 'internal';
      if (!isRefusal) faults.set(clipped(String(error), 80), shown);
    }
    if (process.cpuUsage(before).user / 1000 > MAX_CPU_MS) faults.set(`slow ${shown}`, '');
  };

  for (let done = 0; done < count; done++) {
    const text = mutated(dice, dice.pick(samples));
    await attempt(text, JSON.stringify(text));
  }
  const pumps = IS_SHORT ? dice.shuffled(PUMPS).slice(0, 3) : PUMPS;
  for (const pump of pumps) {
    for (const sample of samples) {
      const at = dice.below(sample.length);
      const long = pump.repeat(LONG / pump.length);
      const shown = JSON.stringify([sample.slice(0, at), pump]);
      await attempt(sample.slice(0, at) + long + sample.slice(at), shown);
    }
  }
  report(`${name}: ${count} mutations, and ${pumps.length * samples.length} long repetitions`);
  const lines = [...faults].map((fault) => fault.join(' '));
  lines.forEach((line) => report(line));
  return lines;
}

function expectTime(time: number | undefined) {
  // This throws for a number that no date has.
  if (time !== undefined) new Date(time).toISOString();
}
