import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { pathPattern, pathsOverlap } from '../../main/fleet/claims/path-overlap';
import { scratchProject } from '../support/scratch';

test.each([
  ['pay/tax.ts', 'pay/**', true],
  ['pay', 'pay/tax.ts', true],
  ['pay/*.ts', '**/tax.*', true],
  ['pay/{tax,fee}.ts', 'pay/f?e.ts', true],
  ['app/[id]/**', 'app/[id]/page.tsx', true],
  ['app/[id]/page.tsx', 'app/*/page.tsx', true],
  ['app/[id]/page.tsx', 'app/i/page.tsx', false],
  ['app/[id]/page.tsx', 'app/[slug]/page.tsx', false],
  ['app/[id]/**', 'app/[[...slug]]/page.tsx', false],
  ['pages/**/[id].tsx', 'pages/d.tsx', false],
  ['pages/[id].*', 'pages/[id].tsx', true],
  ['**/*.[ch]', 'src/tax.h', true],
  ['**/*.[ch]', 'src/tax.o', false],
  ['pay', 'payroll/tax.ts', false],
  ['pay/tax.ts', '**/*.py', false],
  ['pay/*.ts', 'pay/*.py', false],
  ['pay/*', 'pay/*/tax.ts', false],
])('%s and %s overlap: %s', (first, second, expected) => {
  expect([pathsOverlap(first, second), pathsOverlap(second, first)]).toEqual([expected, expected]);
});

test('two globs that match one file overlap', () => {
  const joined = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
  const glob = joined('**', '*', 'a*', '*b', '?b', 'ab', '{a,b}');
  const property = fc.property(glob, glob, joined('a', 'b', 'ab'), (first, second, path) => {
    const isShared = picomatch.isMatch(path, first) && picomatch.isMatch(path, second);
    if (isShared) expect(pathsOverlap(first, second)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('every spelling of a path or folder becomes one', () => {
  const root = scratchProject({ 'pay/tax.ts': '' });
  for (const given of ['./pay/../pay/tax.ts', 'pay\\tax.ts', `${root}/pay/tax.ts`]) {
    expect(pathPattern(root, given)).toBe('pay/tax.ts');
  }
  expect(['pay', 'new/', '.'].map((given) => pathPattern(root, given))).toEqual([
    'pay/**',
    'new/**',
    '**',
  ]);
  expect(() => pathPattern(root, '../other.ts')).toThrow(/outside the repository/);
});
