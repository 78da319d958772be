import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { operations } from '../../main/engine/operations';
import { assetPath } from '../../main/platform/installation';
import { MORE_TOOLS } from '../../main/server/mcp/more-tools';

const SKILLS = ['', '-change', '-explore', '-fleet', '-history', '-memory', '-work'].map(
  (ending) => `cairn${ending}`,
);
const tools = [...operations.filter(({ audience }) => audience !== 'window'), MORE_TOOLS];

test('there are seven skills', () => {
  expect(readdirSync(assetPath('skills')).sort()).toEqual(SKILLS);
});

test.each(SKILLS)('%s names only tools and arguments that exist', (name) => {
  const [, head, body] = readFileSync(assetPath('skills', name, 'SKILL.md'), 'utf8').split(
    /^---$/m,
  );
  expect(parse(head)).toEqual({ name, description: expect.stringMatching(/^Use /) });

  const calls = [...body.matchAll(/`(\w+)\(([^)]*)\)`/g)];
  expect(calls).not.toEqual([]);
  for (const [call, tool, given] of calls) {
    const fields = tools.find((each) => each.name === tool)?.input.shape;
    expect(fields, call).toBeDefined();
    expect(Object.keys(fields), call).toEqual(expect.arrayContaining(given.match(/\w+/g) ?? []));
  }
});
