import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  blocksOf,
  codeSpansOf,
  headingsOf,
  replaceInProse,
  withoutCodeBlocks,
} from '../../main/platform/markdown';

const CODE = {
  'a fence': '```sh\n# X `X`\n```',
  'a fence that holds a shorter one': '````md\n```\n# X\n```\n`X`\n````',
  'a fence of tildes that holds backticks': '~~~\n```\n# X\n~~~',
  'a fence in a list': '1. Step\n\n   ```\n   # X `X`\n   ```',
  'a fence in a quote': '> ```\n> X\n> ```',
  'a fence with CRLF': '```\r\n# X\r\n```\r',
  'indented code': '    # X `X`',
};

test.each(Object.entries(CODE))('%s is not prose', (_, code) => {
  const text = `# Title\n\nUse \`save\` Y.\n\n${code}\n\nEnd Y.`;
  expect(withoutCodeBlocks(text)).toMatch(/^# Title[^X]*`save`[^X]*End Y\.$/);
  expect(codeSpansOf(text)).toEqual(['save']);
  expect(headingsOf(text)).toEqual(['Title']);
  expect(replaceInProse(text, /[XY]/g, () => 'Z')).toBe(text.replaceAll('Y', 'Z'));
});

test('a span may hold backticks, and an escaped backtick opens none', () => {
  expect(codeSpansOf('``a ` b`` and \\` and **`c`** and [`d`](e)')).toEqual(['a ` b', 'c', 'd']);
});

test('blocks end at blank lines and headings', () => {
  expect(blocksOf('Title\n===\nSteps:\n- a\n- b\n\n\n```\nx\n\ny\n```\n## End')).toEqual([
    { text: 'Title\n===', heading: { level: 1, title: 'Title' } },
    { text: 'Steps:\n- a\n- b' },
    { text: '```\nx\n\ny\n```' },
    { text: '## End', heading: { level: 2, title: 'End' } },
  ]);
});

test('blocks keep every word', () => {
  const piece = fc.constantFrom(
    'a',
    'b ',
    '\n',
    '\n\n',
    '# ',
    '- ',
    '> ',
    '```',
    '    ',
    '[a]: b',
    '<p>',
    '---',
  );
  const visible = (text: string) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) => {
      expect(
        visible(
          blocksOf(text)
            .map((block) => block.text)
            .join(''),
        ),
      ).toBe(visible(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('endless nesting is read as text', () => {
  expect(codeSpansOf(`${'>'.repeat(20_000)} \`save\``)).toEqual(['save']);
});
