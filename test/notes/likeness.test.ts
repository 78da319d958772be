import { expect, test } from 'vitest';
import { correctionOf } from '../../main/notes/likeness/correction';
import { agreementOf, areOpposite, differenceOf } from '../../main/notes/likeness/judge';
import { Statement } from '../../main/notes/likeness/statement';
import { readPairs } from '../bench/brain/notes';

const RUN = 'Always run the database migrations before deploying the billing service';
const SAFE = 'It is safe to delete the build cache folder';
const read = (texts: string[]) =>
  texts.map((text) => new Statement(text)) as [Statement, Statement];

test.each([
  [undefined, RUN, `${RUN.replace('the database', 'database')}.`],
  [undefined, "Don't retry  payments.", 'do not retry the payments'],
  ['wording', SAFE, `${SAFE} on staging`],
  ['wording', 'Source maps are on by default', 'Source maps were on by default'],
  ['wording', 'Pass -p to the runner', 'Pass -P to the runner'],
  ['wording', RUN, 'Run database migrations before you deploy the billing service.'],
  [
    'number',
    'Exports run nightly at 02:00 on the worker',
    'Exports run nightly at 05:00 on the worker',
  ],
  ['number', 'Retry failed uploads when size < limit', 'Retry failed uploads when size > limit'],
  ['negation', RUN, RUN.replace('Always', 'Never')],
  ['negation', 'Workers can share the cache folder', "Workers can't share the cache folder"],
  ['negation', 'Use tabs, not spaces, in build files', 'Use spaces, not tabs, in build files'],
  ['negation', '部署之前需要更新缓存策略', '部署之前不需要更新缓存策略'],
  [
    'name',
    'Sessions are cached in Redis by the gateway',
    'Sessions are cached in Memcached by the gateway',
  ],
  ['name', RUN, `${RUN} in Frankfurt`],
  ['name', 'The gateway lists accounts at /api/user', 'The gateway lists accounts at /api/users'],
  ['name', 'The gateway reads user_id from the header', 'The gateway reads userId from the header'],
  ['wording', RUN, RUN.replace('billing', 'shipping')],
  ['wording', RUN, RUN.replace('before', 'after')],
  [
    'wording',
    'The gateway gives up requests after 5 s',
    'The gateway gives up requests after 5 ms',
  ],
  ['wording', 'Prefer tabs over spaces in build files', 'Prefer spaces over tabs in build files'],
  ['complementary', RUN, `${RUN}, and warm its search caches afterwards`],
])('finds the difference %s between "%s" and "%s"', (difference, ...texts) => {
  expect(differenceOf(...read(texts))).toBe(difference);
});

test.each([
  ['Run `cp a b` daily', 'Run `cp b` daily'],
  ['Run git add . first', 'Run git add first'],
  ['Run docker build .', 'Run docker build'],
  ['No, rebase first', 'No rebase first'],
  ['Press G to jump', 'Press g to jump'],
  ['Set:\n  a:\n    b: 1', 'Set:\n  a:\n  b: 1'],
])('%j and %j do not say the very same', (...texts) => {
  expect(differenceOf(...read(texts))).toBeDefined();
});

test.each([
  [true, 'Always mock the database in unit tests', 'Never mock the database in unit tests'],
  [true, 'Mock the database in tests', 'Avoid mocking the DB when you test'],
  [true, 'Enable retries for the mail queue', 'Disable retries for the mail queue'],
  [true, 'Use tabs instead of spaces', 'Use spaces rather than tabs'],
  [true, 'Pin versions in the lock file', 'Stop pinning versions in the lock file'],
  [false, 'Never mock the database', 'Do not mock the database in tests'],
  [false, 'Store money as cents, not floats', 'Use integer cents rather than floats for money'],
])('it is %s that "%s" and "%s" are opposites', (expected, ...texts) => {
  const [a, b] = read(texts);
  expect([areOpposite(a, b), areOpposite(b, a)]).toEqual([expected, expected]);
  expect(agreementOf({ statement: a }, { statement: b }) >= 1).toBe(!expected);
});

test('no sibling is taken for a correction, and nearly every correction is', () => {
  const { corrections, siblings } = readPairs('pairs-tuning.txt');
  const judged = ({ older, newer }) => correctionOf(...read([newer, older]));
  expect(siblings.filter((pair) => /certain|likely/.test(judged(pair) ?? ''))).toEqual([]);
  expect(corrections.filter((pair) => !judged(pair))).toEqual([]);
  const certain = corrections.filter((pair) => judged(pair) === 'certain');
  expect(certain.length / corrections.length).toBeGreaterThan(0.85);
});
