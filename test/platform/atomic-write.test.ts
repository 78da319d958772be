import { existsSync, linkSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeIfUnchanged } from '../../main/platform/atomic-write';
import { scratchFolder } from '../support/scratch';

const [LONG, SHORT, OTHER] = ['a long text', 'short', 'other'].map((text) => Buffer.from(text));

test('a file is created, changed and deleted only from the version that was read', () => {
  const path = join(scratchFolder(), 'a');
  expect(writeIfUnchanged(path, LONG, SHORT)).toBe(false);
  expect(writeIfUnchanged(path, undefined, LONG)).toBe(true);
  expect(writeIfUnchanged(path, undefined, SHORT)).toBe(false);
  expect(writeIfUnchanged(path, OTHER, SHORT)).toBe(false);
  expect(writeIfUnchanged(path, OTHER, undefined)).toBe(false);
  expect(readFileSync(path)).toEqual(LONG);
  expect(writeIfUnchanged(path, LONG, undefined)).toBe(true);
  expect(existsSync(path)).toBe(false);
});

test('a hard link sees the new content', () => {
  const [path, link] = ['a', 'b'].map((name) => join(scratchFolder(), name));
  writeFileSync(path, LONG);
  linkSync(path, link);
  expect(writeIfUnchanged(path, LONG, SHORT)).toBe(true);
  expect(readFileSync(link)).toEqual(SHORT);
});
