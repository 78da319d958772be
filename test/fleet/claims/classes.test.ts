import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlapBetween } from '../../../main/fleet/claims/classes';
import { severityOf, readIntent } from '../../../main/fleet/claims/intent';
import { namesOf, sharedBy, symbolTarget } from '../../../main/fleet/claims/targets';

const symbol = (id: string) => symbolTarget(...id.split(':'));
const path = (name: string) => ({ kind: 'path', name });
const unborn = (name: string) => ({ kind: 'name', name });

test.each([
  [{ refactor: { pattern: 'rename_symbol' } }, 'refactor/rename_symbol', 'ordinary'],
  [{ refactor: { how: 'change_signature' } }, 'refactor/change_signature', 'destructive'],
  [{ refactor: { why: 'tidy', pattern: 'moveSymbol' } }, 'refactor/move_symbol', 'removal'],
  ['refactor/change_signature', 'refactor/change_signature', 'destructive'],
  ['{"cleanup": {"kind": "dead_code"}}', 'cleanup/dead_code', 'removal'],
  [{ cleanup: 'dead_code' }, 'cleanup/dead_code', 'removal'],
  [{ bug_fix: { defect: 'It fails, at times!' } }, 'bug_fix', 'ordinary'],
  [{ feature_add: {} }, 'feature_add', 'additive'],
  [{ test_add: { kind: 'unit' } }, 'test_add/unit', 'additive'],
  ['docs', 'docs', 'additive'],
  [{ speed_up: {} }, 'speed_up', 'ordinary'],
])('the intent %j is %s, which is %s', (given, intent, severity) => {
  expect(readIntent(given)).toBe(intent);
  expect(severityOf(intent)).toBe(severity);
});

test.each([
  [{}],
  [{ docs: {}, bug_fix: {} }],
  [{ 'Bug Fix': {} }],
  [{ refactor: 3 }],
  [['docs']],
  ['fix the login'],
  ['a/b/c'],
  ['dead_code'],
  ['{"docs"'],
  [null],
  [7],
])('%j is no intent, and the error shows one', (given) => {
  const fix = expect.stringContaining('{"refactor": {"pattern": "change_signature"}}');
  expect(() => readIntent(given)).toThrow(expect.objectContaining({ code: 'invalid_params', fix }));
});

test.each([
  [symbol('a.py:Cart'), symbol('a.py:Cart.total'), ['a.py:Cart.total']],
  [symbol('a.py:Cart'), symbol('a.py:CartItem'), []],
  [symbol('a.py:Cart'), symbol('b.py:Cart'), []],
  [symbol('A.java:A.draw'), symbol('A.java:A.draw(int)'), ['A.java:A.draw(int)']],
  [symbol('a.py:'), symbol('a.py:Cart'), []],
  [path('a.py'), symbol('a.py:Cart'), ['a.py:Cart']],
  [path('pay/**'), path('pay/tax.ts'), ['pay/tax.ts']],
  [path('pay/**'), path('**/*.ts'), ['**/*.ts']],
  [path('pay/**'), symbol('ship/tax.ts:rate'), []],
  [unborn('refund'), symbol('pay/tax.ts:refund'), ['pay/tax.ts:refund']],
  [unborn('tax::refund'), unborn('refund'), ['refund']],
  [unborn('tax::refund'), unborn('ship::refund'), []],
  [unborn('tax::refund'), path('pay/tax.ts'), ['tax::refund']],
  [unborn('tax'), symbol('pay/tax.ts:rate'), []],
  [unborn('Refund'), symbol('pay/tax.ts:Refund.send'), ['pay/tax.ts:Refund.send']],
])('%j and %j share %j', (one, other, shared) => {
  expect(namesOf(sharedBy([one], [other]))).toEqual(shared);
});

const symbols = ['a.py:f', 'a.py:C', 'a.py:C.m', 'a.py:', 'p/b.py:f', 'p/b.py:g', 'p/c.ts:h'];
const anySymbol = fc.constantFrom(...symbols.map(symbol));
const anyTarget = fc.oneof(
  anySymbol,
  fc.constantFrom(...['a.py', 'p/b.py', 'p/**', '**/*.ts', '*.py'].map(path)),
  fc.constantFrom(...['f', 'b::f', 'C.m', 'C::n', 'n', 'q::z', 'q'].map(unborn)),
);
const anyFootprint = fc.record({
  severity: fc.constantFrom('additive', 'ordinary', 'destructive', 'removal'),
  targets: fc.array(anyTarget, { minLength: 1, maxLength: 3 }),
  callers: fc.array(fc.record({ from: anySymbol, to: anySymbol }), { maxLength: 2 }),
  callees: fc.array(anySymbol, { maxLength: 2 }),
});

test('the class, and the symbols behind it, do not depend on who spoke first', () => {
  const seen = new Set();
  const property = fc.property(anyFootprint, anyFootprint, (one, other) => {
    const meeting = overlapBetween(one, other);
    seen.add(`${meeting?.conflict_class} ${meeting?.relation}`);
    expect(overlapBetween(other, one)).toEqual(meeting);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(seen.size).toBe(5);
});
