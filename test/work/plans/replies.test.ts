import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edited, objectionTo } from '../../../main/work/plans/replies/edits';
import { readReply } from '../../../main/work/plans/replies/reply';

const STEPS = ['A', 'B', 'C', 'D'].map((description, index) => ({
  number: index + 1,
  description,
  files: [],
  status: 'todo' as const,
}));

/** The verdict, and the steps that remain. */
function outcome(text: string) {
  const reply = readReply(text, STEPS.length);
  if (!('edits' in reply)) return reply.verdict;
  if (objectionTo(reply.edits, STEPS)) return 'unclear';
  const steps = edited(STEPS, reply.edits).map(({ description }) => description);
  return `${reply.verdict} ${steps.join('|')}`;
}

const APPROVALS = [
  ...['approve', 'go', 'yes', 'lgtm', 'ship it', 'LGTM!', '  Yes.  ', '"approve"', 'ok', '👍'],
  ...['yes please', 'Looks good to me, go ahead', 'sure, let’s do it', 'no problem, go for it'],
  ...[
    'approved - thanks',
    'good to go',
    'sounds like a plan',
    'go ahead with the plan',
    'yes\r\nship it',
  ],
];

test.each(APPROVALS)('%j approves every step', (reply) => {
  expect(outcome(reply)).toBe('approve');
});

test.each([
  ['skip 2,4', 'A|C'],
  ['Skip steps 2 and 4.', 'A|C'],
  ['ok, drop #2 & #3 please', 'A|D'],
  ['skip 2-4', 'A'],
  ['skip step 2, the rest is fine', 'A|C|D'],
  ['leave out the last one', 'A|B|C'],
  ['everything except step three', 'A|B|D'],
  ["don't do step 2 because it is there already", 'A|C|D'],
  ['for step 2, skip it', 'A|C|D'],
  ['step 3: remove', 'A|B|D'],
  ['for step 3, skip this one', 'A|B|D'],
  ["for step 3, don't bother", 'A|B|D'],
  ['Step 3 - not needed.', 'A|B|D'],
  ["steps 2 and 3 aren't necessary", 'A|D'],
  ['#2 can go', 'A|C|D'],
  ['for step 1, also add tests', 'A; also add tests|B|C|D'],
  ['step 2: cover the empty case too', 'A|B; cover the empty case too|C|D'],
  ['step 2: make sure it is idempotent', 'A|B; make sure it is idempotent|C|D'],
  ['for step 2, add a view instead', 'A|add a view instead|C|D'],
  ['for step 2, remove the old column', 'A|remove the old column|C|D'],
  ['for step 3, reuse the helper from step 1', 'A|B|reuse the helper from step 1|D'],
  ['only 1,3', 'A|C'],
  ['just do steps 1 through 3', 'A|B|C'],
  ['1 and 4 only', 'A|D'],
  ['for step 2, use Redis instead', 'A|use Redis instead|C|D'],
  ['For step 2: use Rust and Go.', 'A|use Rust and Go|C|D'],
  [
    "for step 2, don't use mocks, and stop the server first",
    "A|B; don't use mocks, and stop the server first|C|D",
  ],
  ['for step 3, retry only 2 times', 'A|B|retry only 2 times|D'],
  ['for step 1, add an index on user_id', 'A; add an index on user_id|B|C|D'],
  ["for step 1, I'd rather use `a ?? b`", "I'd rather use `a ?? b`|B|C|D"],
  ['replace step 4 with a smoke test', 'A|B|C|a smoke test'],
  ['add: run the linter after 2', 'A|B|run the linter|C|D'],
  ['add: back up, then verify before 1', 'back up, then verify|A|B|C|D'],
  ['add: step between 2 and 3 to update docs/api.md', 'A|B|update docs/api.md|C|D'],
  ['add: give up after 3 tries after step 4', 'A|B|C|D|give up after 3 tries'],
  ['add: cancel the old jobs before 2', 'A|cancel the old jobs|B|C|D'],
  ['insert a step after 1 to seed the data', 'A|seed the data|B|C|D'],
  ['after step 3, add a changelog entry', 'A|B|C|a changelog entry|D'],
  ['add: tag it at the end', 'A|B|C|D|tag it'],
])('%j leaves %s, and approves nothing', (reply, steps) => {
  expect(outcome(reply)).toBe(`edit ${steps}`);
});

test.each([
  ['skip 1, for step 3, use a queue', 'B|use a queue|D'],
  ['for step 3, use a queue, and skip 1', 'B|use a queue|D'],
  ['skip 2; add: lint after 2; for step 4, by hand', 'A|lint|C|by hand'],
  ['add: X1 before 1 and add: Y1 after 1\nskip 4', 'X1|A|Y1|B|C'],
  ['add: step between 1 and 2 to lint. Skip 3.', 'A|lint|B|D'],
  ['for step 1, go slowly and add: lint after 3', 'go slowly|B|C|lint|D'],
  ['only 1,2 and for step 2 use a flag', 'A|use a flag'],
  ['yes, but skip 2', 'A|C|D'],
  ['for step 3, use a view. Step 4 is not needed', 'A|B|use a view'],
  ['for step 3, use a view; 4 is unnecessary', 'A|B|use a view'],
  ['step 1: ok\nstep 2: drop it\nstep 3: use a view\nstep 4: fine', 'A|use a view|D'],
])('%j makes every edit by the numbers shown', (reply, steps) => {
  expect(outcome(reply)).toBe(`edit ${steps}`);
});

test.each([
  ...['deny', 'stop', 'cancel', 'no', 'No.', 'no thanks', 'no go', 'nope, too risky'],
  ...["don't go ahead", 'do not ship it', "no, don't go", 'I do not approve', 'not approved'],
])('%j denies', (reply) => {
  expect(outcome(reply)).toBe('deny');
});

test.each([
  ...['', 'hmm', 'maybe', 'thanks', 'yes?', 'ok...', 'go away', 'yeah right', 'yes and no'],
  ...['not yet', "don't go yet", 'let it go', 'go back', 'yesterday', 'no idea', 'not lgtm'],
  ...['yes if the tests pass', 'looks good but wait', 'approve 2', 'stop after 2', 'no, skip 2'],
  ...['skip', 'skip 9', 'skip 0', 'skip 2.5', 'skip -1', 'skip 4-2', 'skip 2 or 3', 'skip 1-4'],
  ...["don't skip 2", 'skip 2?', 'only 1,7', 'only 2 and skip 2', 'skip 2, for step 2, use X'],
  ...['step 3: ok', 'for step 3, looks good', 'step 3: keep it', 'step 3: no', '3 is fine'],
  ...['for step 3, use a view. Step 4 worries me', 'for step 1, use X, and swap steps 2 and 3'],
  ...['for step 2', 'for step 2,', 'for step 5, use X', 'for step 2, no', 'for step 2, why?'],
  ...['for step 2, I am not sure', 'for step 2, use X. Actually no, cancel', 'add: lint'],
  ...["for step 2, use X but don't start yet", 'for step 2, use X. Skip 3 if you like'],
  ...['for step 2, this is wrong', 'for step 2, I disagree', 'for step 2, is that safe'],
  ...['for step 2, use X, but do not run anything until noon', 'skip 2 since I cannot decide'],
  ...[
    'add: lint after 9',
    'add: step between 1 and 3 to lint',
    'add: after 2',
    'add a step after 2',
  ],
])('%j changes nothing', (reply) => {
  expect(outcome(reply)).toBe('unclear');
});

test('no approval or edit survives a refusal, a doubt or an unknown word beside it', () => {
  const consent = fc.constantFrom(...APPROVALS, 'skip 2', 'only 1,3', 'add: lint after 2');
  const spoiler = fc.oneof(
    fc.constantFrom(
      'no',
      'not',
      "don't",
      'do not',
      'never',
      'wait',
      'stop',
      'unless',
      'later',
      '?',
    ),
    fc.stringMatching(/^[a-z]{0,6}[qz][a-z]{0,6}$/),
  );
  const joint = fc.constantFrom(' ', ', ', '. ', ' but ', '\n', '; ', ' - ');
  fc.assert(
    fc.property(consent, spoiler, joint, fc.boolean(), (yes, no, between, first) => {
      const parts = first ? [no, yes] : [yes, no];
      expect(['unclear', 'deny']).toContain(outcome(parts.join(between)));
    }),
    { seed: 8, numRuns: 3000 },
  );
});

test('edits give the same steps in any order', () => {
  const edits = ['skip 1', 'for step 3, use a queue', 'add: lint after 1', 'add: tag before 4'];
  const orders = fc.shuffledSubarray(edits, { minLength: edits.length });
  fc.assert(
    fc.property(orders, fc.constantFrom(', ', '; ', '\n', ' and ', '. '), (order, joint) => {
      expect(outcome(order.join(joint))).toBe('edit lint|B|use a queue|tag|D');
    }),
    { seed: 8, numRuns: 200 },
  );
});
